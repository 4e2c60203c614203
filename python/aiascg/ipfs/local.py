"""A folder of files named by their CIDs."""

from pathlib import Path

from aiascg.ipfs.unixfs import checked_cid, cid_of, verified, within_limit
from aiascg.model.errors import NotFoundError
from aiascg.model.files import write_durably


class LocalStore:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def put(self, data: bytes) -> str:
        within_limit(len(data))
        cid = cid_of(data)
        write_durably(self._folder / cid, data)
        return cid

    def get(self, cid: str) -> bytes:
        try:
            return verified((self._folder / checked_cid(cid)).read_bytes(), cid)
        except FileNotFoundError:
            raise NotFoundError(
                "content-missing",
                f"This workspace does not hold {cid}. Import it from the party that stored it, or share an IPFS node.",
                f"本工作区没有 {cid}。请从存储它的一方导入，或共用一个 IPFS 节点。",
            ) from None
