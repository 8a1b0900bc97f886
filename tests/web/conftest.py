import pytest
from web.kit import serving, write_media


@pytest.fixture(scope="session")
def media(tmp_path_factory):
    folder = tmp_path_factory.mktemp("media").resolve()
    write_media(folder)
    return folder


@pytest.fixture(scope="session")
def served(media, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("served"), [media]) as client:
        assert client.wait_for_indexing()["error"] is None
        yield client


@pytest.fixture
def client(served):
    """A client of the one server that most tests share. Its basket is empty."""
    served.send("DELETE", "/basket")
    return served


@pytest.fixture
def film(client):
    return client.id_of("film.mp4")


@pytest.fixture
def master(client):
    """A ProRes video, which no browser plays."""
    return client.id_of("master.mov")
