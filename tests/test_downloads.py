"""The parser and the corpora, from a server on loopback."""

import hashlib
import io
import threading
import zipfile
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import spacy

from natlog.corpora import catalogue, read_pairs
from natlog.errors import InputError, ResourceError
from natlog.syntax import resources

FOLDER = "en_core_web_md/en_core_web_md-3.8.0"
ROW = b'{"sentence1": "A dog runs.", "sentence2": "It moves.", "gold_label": "entailment"}\n'


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        if self.server.body is None:
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Length", len(self.server.body) + self.server.missing)
        self.end_headers()
        self.wfile.write(self.server.body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path):
    """Stands in for every download address, on a machine with no parser, no conda and no corpora."""
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.body, server.missing = [], None, 0
        url = f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setattr(resources, "WHEEL_URL", url + "parser.whl")
        monkeypatch.setattr(resources, "_is_installed", lambda: False)
        for name, corpus in catalogue.CORPORA.items():
            splits = {key: one._replace(url=url + one.url.rpartition("/")[2]) for key, one in corpus.splits.items()}
            monkeypatch.setitem(catalogue.CORPORA, name, replace(corpus, splits=splits))
        monkeypatch.delenv("NATLOG_OFFLINE", raising=False)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        for variable, folder in {"NATLOG_CACHE": "cache", "NATLOG_DATA": "data", "PATH": "bin"}.items():
            monkeypatch.setenv(variable, str(tmp_path / folder))
        yield server
        server.shutdown()


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.fixture
def wheel(server, monkeypatch, tmp_path):
    built = tmp_path / "built"
    spacy.blank("en").to_disk(built)
    files = [path for path in built.rglob("*") if path.is_file()]
    server.body = zipped({f"{FOLDER}/{path.relative_to(built)}": path.read_bytes() for path in files})
    monkeypatch.setattr(resources, "WHEEL_SHA256", hashlib.sha256(server.body).hexdigest())


def fake_conda(tmp_path, script):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "micromamba").write_text(f"#!/bin/sh\nPATH=/usr/bin:/bin\n{script}\n")
    (tmp_path / "bin" / "micromamba").chmod(0o755)


def test_the_wheel_is_fetched_once(server, wheel, tmp_path, monkeypatch, capsys):
    found = resources.find_parser()
    assert spacy.load(found).lang == "en"
    assert "getting the parser" in capsys.readouterr().err
    assert list((tmp_path / "cache").iterdir()) == [found]
    before = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}
    monkeypatch.setenv("NATLOG_OFFLINE", "1")
    assert resources.find_parser() == found
    assert before == {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}
    assert server.requests == ["/parser.whl"]


@pytest.mark.parametrize(
    ("change", "cause"), [({"body": b"other"}, "SHA-256"), ({"missing": 9}, "broke off"), ({"body": None}, "Not Found")]
)
def test_a_bad_download_leaves_nothing(server, wheel, tmp_path, change, cause):
    vars(server).update(change)
    with pytest.raises(ResourceError, match=f"{cause}.*natlog setup"):
        resources.find_parser()
    assert not list((tmp_path / "cache").iterdir())


def test_offline_asks_nobody(server, monkeypatch):
    monkeypatch.setenv("NATLOG_OFFLINE", "1")
    with pytest.raises(ResourceError, match=r"NATLOG_OFFLINE.*natlog setup"):
        resources.find_parser()
    with pytest.raises(ResourceError, match="NATLOG_OFFLINE"):
        catalogue.fetch("snli")
    assert not server.requests


def test_conda_comes_first(server, tmp_path):
    place = f'"$6/site-packages/{FOLDER}"'
    fake_conda(tmp_path, f'mkdir -p {place}; echo "$@" > {place}/config.cfg')
    arguments = (resources.find_parser() / "config.cfg").read_text()
    assert "--no-deps" in arguments
    assert "conda-forge spacy-model-en_core_web_md=3.8.0" in arguments
    assert not server.requests


def test_the_wheel_follows_a_failed_conda(server, wheel, tmp_path):
    fake_conda(tmp_path, "exit 1")
    assert (resources.find_parser() / "config.cfg").exists()


def test_a_corpus_is_downloaded_and_found_by_name(server, tmp_path):
    with pytest.raises(InputError, match="natlog data snli"):
        read_pairs("snli:test")
    files = {f"snli_1.0/snli_1.0_{split}.jsonl": ROW for split in ("train", "dev", "test")}
    server.body = zipped({"__MACOSX/._snli_1.0_test.jsonl": b"", "../elsewhere": b"", **files})
    paths = catalogue.fetch("snli")
    assert sorted(paths) == sorted(path for path in tmp_path.rglob("*") if path.is_file())
    assert [pair.label for pair in read_pairs("snli:test")] == ["entailment"]
    assert catalogue.fetch("snli:dev") == [paths[1]]
    assert server.requests == ["/snli_1.0.zip"]


@pytest.mark.parametrize(
    ("name", "body", "cause"),
    [("snli", b"oops", "no zip"), ("snli", zipped({"a": ""}), "does not hold"), ("med", b"<html>Sign in", "web page")],
    ids=range(3),
)
def test_a_wrong_corpus_file_is_not_kept(server, tmp_path, name, body, cause):
    server.body = body
    with pytest.raises(ResourceError, match=cause):
        catalogue.fetch(name)
    assert not list((tmp_path / "data" / name).iterdir())


@pytest.mark.parametrize(("name", "cause"), [("snil", "choose one of snli"), ("snli:val", "snli:dev")])
def test_unknown_names(server, name, cause):
    with pytest.raises(InputError, match=cause):
        catalogue.fetch(name)
