"""Resumable downloads from the Stack Exchange API and BigQuery."""
