"""The file formats that exports come in, each read as rows."""
