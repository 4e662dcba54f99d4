from importlib.util import find_spec

from tagwise.corpus.prepare.corpus import prepare
from tests.corpus.exports import posts_xml, saved
from tests.support import require


def test_a_job_can_be_staged_in_a_bucket_and_leaves_nothing_there(tmp_path):
    require(find_spec("apache_beam"), "Apache Beam")
    from apache_beam.io.filesystem import FileMetadata
    from apache_beam.io.localfilesystem import LocalFileSystem

    def local(url):
        return url.replace("bucket://", f"{tmp_path}/bucket/")

    class Bucket(LocalFileSystem):  # Beam finds file systems by subclass.
        @classmethod
        def scheme(cls):
            return "bucket"

        def create(self, path, *arguments):
            return super().create(local(path), *arguments)

        def open(self, path, *arguments):
            return super().open(local(path), *arguments)

        def delete(self, paths):
            super().delete(list(map(local, paths)))

        def _list(self, folder):
            return [FileMetadata(f"{folder}/{file.name}", 1) for file in tmp_path.glob("bucket/tmp/*/*")]

    posts = saved(tmp_path, "Posts.xml", posts_xml())
    corpus = prepare([posts], tmp_path / "beam", runner="DirectRunner", beam_options=["--temp_location=bucket://tmp"])
    assert list(corpus.examples()) == list(prepare([posts], tmp_path / "local").examples())
    [job] = (tmp_path / "bucket/tmp").iterdir()
    assert not list(job.iterdir())
