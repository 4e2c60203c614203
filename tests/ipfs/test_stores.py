import logging
import random

import pytest

from aiascg.ipfs import KuboStore, LocalStore, cid_from_bytes, cid_of, cid_to_bytes, write_car
from aiascg.ipfs.unixfs import LEAF_BYTES, LINKS_PER_NODE
from aiascg.model.errors import InputError, NotFoundError, ServiceError
from tests.support.services import free_port


def content(size):
    return random.Random(size).randbytes(size)


def test_cids_of_known_files():
    assert cid_of(b"") == "bafkreihdwdcefgh4dqkjv67uzcmw7ojee6xedzdetojuzjevtenxquvyku"
    assert cid_of(b"hello world") == "bafkreifzjut3te2nhyekklss27nh3k72ysco7y32koao5eei66wof36n5e"


@pytest.mark.parametrize("size", [0, 1, LEAF_BYTES, LEAF_BYTES + 1, LEAF_BYTES * LINKS_PER_NODE + 1])
def test_kubo_and_the_local_store_agree(kubo, tmp_path, size):
    data = content(size)
    kubos_own = kubo.run("add", "--cid-version=1", "--only-hash", "-Q", input=data).decode().strip()
    for store in (LocalStore(tmp_path), KuboStore(kubo.url)):
        assert store.put(data) == kubos_own
        assert store.get(kubos_own) == data
    assert cid_from_bytes(cid_to_bytes(kubos_own)) == kubos_own
    assert kubos_own in kubo.run("pin", "ls", "--type=recursive").decode()


def test_kubo_imports_and_pins_a_car_file(kubo, tmp_path):
    files = [content(3 * LEAF_BYTES + 7), *(content(size) for size in range(100, 130))]
    with (tmp_path / "files.car").open("wb") as out:
        write_car(files, out)
    kubo.run("dag", "import", tmp_path / "files.car")
    pinned, store = kubo.run("pin", "ls", "--type=recursive").decode(), KuboStore(kubo.url)
    for data in files:
        assert cid_of(data) in pinned
        assert store.get(cid_of(data)) == data


def test_pinning_keeps_what_another_added(kubo):
    cid = kubo.run("add", "--cid-version=1", "--pin=false", "-Q", input=b"unpinned").decode().strip()
    KuboStore(kubo.url).pin(cid)
    kubo.run("repo", "gc")
    assert KuboStore(kubo.url).get(cid) == b"unpinned"


def test_missing_content_is_named(kubo, tmp_path):
    for store in (LocalStore(tmp_path), KuboStore(kubo.url)):
        with pytest.raises(NotFoundError, match=cid_of(b"absent")):
            store.get(cid_of(b"absent"))


def test_altered_bytes_are_refused_and_storing_again_repairs_them(tmp_path):
    store = LocalStore(tmp_path)
    cid = store.put(b"the contract")
    (tmp_path / cid).write_bytes(b"the contrack")
    with pytest.raises(InputError, match="do not match"):
        store.get(cid)
    assert store.get(store.put(b"the contract")) == b"the contract"


def test_a_cid_cannot_name_another_file(tmp_path):
    with pytest.raises(InputError, match="not a version 1 CID"):
        LocalStore(tmp_path).get("../settings.json")


def test_an_unreachable_node_is_named_without_its_password():
    port = free_port()
    with pytest.raises(ServiceError, match=f"at 127.0.0.1:{port} failed") as refusal:
        KuboStore(f"http://user:hunter2@127.0.0.1:{port}").put(b"x")
    assert "hunter2" not in str(refusal.value)


def test_a_node_s_password_reaches_no_log(kubo, caplog):
    caplog.set_level(logging.DEBUG)
    store = KuboStore(kubo.url.replace("//", "//user:hunter2@"))
    assert store.get(store.put(b"x")) == b"x"
    assert "hunter2" not in caplog.text
