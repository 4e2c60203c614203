"""A folder of named keys, each in an encrypted keystore."""

import secrets
from dataclasses import dataclass, field
from pathlib import Path

from aiascg.model.errors import ConflictError, InputError, NotFoundError
from aiascg.model.evm import address_of, checksummed, sign_digest
from aiascg.model.files import write_durably
from aiascg.model.suggest import did_you_mean
from aiascg.workspace import keystore
from aiascg.workspace.names import check_name, is_name


@dataclass(frozen=True, slots=True)
class LocalKey:
    address: str
    secret: bytes = field(repr=False)

    @classmethod
    def of(cls, secret: bytes | None = None) -> "LocalKey":
        """The key with this secret, or a new one."""
        secret = secret or secrets.token_bytes(32)
        return cls(address_of(secret), secret)

    def sign(self, digest: bytes) -> bytes:
        """r, s and v, as `ecrecover` takes them."""
        return sign_digest(digest, self.secret)


class KeyRing:
    def __init__(self, folder: Path, cost: int = keystore.SCRYPT_COST) -> None:
        self._folder = folder
        self._cost = cost

    def names(self) -> list[str]:
        """Without what a backup or a file manager leaves beside the keys, such as `._seller.json`."""
        return sorted(filter(is_name, (path.stem for path in self._folder.glob("*.json"))))

    def new(self, name: str, passphrase: str) -> LocalKey:
        """Asking again, with the same passphrase, gives the same key."""
        return self._keep(name, LocalKey.of(), passphrase, any_existing=True)

    def add(self, name: str, keystore_file: bytes, passphrase: str) -> LocalKey:
        """Take a key from another program's keystore."""
        return self._keep(name, _open(name, keystore_file, passphrase), passphrase, any_existing=False)

    def keystore(self, name: str) -> bytes:
        try:
            return self._path(name).read_bytes()
        except FileNotFoundError:
            hint = did_you_mean(name, self.names())
            raise NotFoundError(
                "no-such-key",
                f"This workspace has no key named “{name}”.{hint.en} Make one with `aiascg key new {name}`.",
                f"本工作区没有名为“{name}”的密钥。{hint.zh}可用 `aiascg key new {name}` 创建。",
            ) from None

    def address(self, name: str) -> str:
        try:
            raw = keystore.address_in(self.keystore(name))
        except ValueError as error:
            raise _not_a_keystore(name, error) from None
        return checksummed(raw)

    def name_of(self, address: str) -> str | None:
        return next((name for name in self.names() if self.address(name) == address), None)

    def unlock(self, name: str, passphrase: str) -> LocalKey:
        return _open(name, self.keystore(name), passphrase)

    def _path(self, name: str) -> Path:
        return self._folder / f"{check_name(name)}.json"

    def _keep(self, name: str, key: LocalKey, passphrase: str, *, any_existing: bool) -> LocalKey:
        if not passphrase:
            raise InputError(
                "empty-passphrase", "A key needs a passphrase. Give one.", "密钥必须设置口令。请输入口令。"
            )
        path = self._path(name)
        try:
            write_durably(path, keystore.encrypt(key.secret, key.address, passphrase, self._cost), replace=False)
        except FileExistsError:
            secret = keystore.decrypt(path.read_bytes(), passphrase)
            if secret is None or not (any_existing or secret == key.secret):
                raise ConflictError(
                    "key-exists",
                    f"Another key is named “{name}” already, and is never overwritten. Choose another name.",
                    f"已有名为“{name}”的密钥，不会被覆盖。请另选名称。",
                ) from None
            return LocalKey.of(secret)
        return key


def _open(name: str, keystore_file: bytes, passphrase: str) -> LocalKey:
    try:
        if secret := keystore.decrypt(keystore_file, passphrase):
            return LocalKey.of(secret)
    except ValueError as error:
        raise _not_a_keystore(name, error) from None
    raise InputError(
        "wrong-passphrase",
        f"The passphrase does not open the key “{name}”. Type it again, or correct AIASCG_PASSPHRASE.",
        f"口令无法打开密钥“{name}”。请重新输入，或更正 AIASCG_PASSPHRASE。",
    )


def _not_a_keystore(name: str, cause: ValueError) -> InputError:
    return InputError(
        "bad-keystore",
        f"The file of the key “{name}” is not a version 3 keystore ({cause}). Use a copy from its wallet or backup.",
        f"密钥“{name}”的文件不是第 3 版 keystore（{cause}）。请使用钱包导出的文件或备份。",
    )
