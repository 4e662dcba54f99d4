from tests.deploy.environments import install, uv
from tests.service.client import DRAFT, call, post
from tests.support import ROOT, free_port, listening


def test_the_wheel_serves_tags_outside_the_checkout_without_tensorflow(tmp_path):
    uv("build", "--wheel", "--out-dir", tmp_path, ROOT)
    programs = install(tmp_path / "venv", *tmp_path.glob("*.whl"))
    packages = {path.name for path in tmp_path.glob("venv/lib/*/site-packages/*")}
    assert "tagwise" in packages and not packages & {"tensorflow", "keras"}

    port = free_port()
    with listening([programs / "tagwise", "serve", "--port", str(port)], port, cwd=tmp_path) as url:
        assert "pandas" in post(url, DRAFT | {"explain": True}).names
        assert "pandas" in post(url, DRAFT | {"format": "markdown"}).names
        assert call("GET", url).status == call("GET", f"{url}/page/common/client.js").status == 200
