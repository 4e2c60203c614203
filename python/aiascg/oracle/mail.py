"""Sending e-mail."""

import smtplib
import ssl
from datetime import UTC, datetime
from email.message import EmailMessage
from email.utils import format_datetime

from aiascg.model.errors import ServiceError
from aiascg.model.text import Text
from aiascg.oracle.config import Email, bad_config
from aiascg.oracle.secrets import expanded

_TIMEOUT = 15
_CAUSES: dict[type[OSError], Text] = {
    ssl.SSLCertVerificationError: Text("its certificate is not trusted for that name", "其证书对该名称不可信"),
    smtplib.SMTPAuthenticationError: Text("it refuses `user` and `password`", "其拒绝 `user` 和 `password`"),
    smtplib.SMTPNotSupportedError: Text("it offers no STARTTLS, or no login", "其不支持 STARTTLS 或登录"),
    smtplib.SMTPRecipientsRefused: Text("it refuses every address in `to`", "其拒绝 `to` 中的全部地址"),
}


class Mailer:
    def __init__(self, table: Email) -> None:
        self._table, self._domain = table, table.sender.rpartition("@")[2]
        self._login = table.user or table.sender, expanded(table.password or "", "reminders.email.password")
        if table.password and not "".join(self._login).isascii():
            raise bad_config("reminders.email", "needs a user and a password in ASCII.", "的用户名和口令须为 ASCII。")

    def send(self, id_: str, subject: str, text: str) -> ServiceError | None:
        """Raises if nobody got it. If only some did, it returns the error, for trying again would repeat it."""
        table, message = self._table, EmailMessage()
        # A header takes one line, and the library would decode "=?" in it as an encoded word.
        message["Subject"] = " ".join(subject.split())[:200].replace("=?", "= ?")
        message["From"], message["To"] = table.sender, ", ".join(table.to)
        message["Message-ID"], message["Date"] = f"<{id_}@{self._domain}>", format_datetime(datetime.now(UTC))
        message.set_content(text, cte="quoted-printable")
        try:
            with self._connect() as server:
                if table.security == "starttls":
                    server.starttls(context=ssl.create_default_context())
                if table.password:
                    server.login(*self._login)
                refused = ", ".join(server.send_message(message, table.sender, table.to))
        except OSError as error:
            name = f"{type(error).__name__} {getattr(error, 'smtp_code', '')}".strip()
            cause = _CAUSES.get(type(error), Text(name, name))
            raise ServiceError(
                "mail-unreachable",
                f"The mail server at {table.host} failed ({cause.en}). It will be tried again.",
                f"邮件服务器 {table.host} 出错（{cause.zh}），稍后将重试。",
            ) from None
        if not refused:
            return None
        return ServiceError(
            "mail-refused",
            f"The mail server refused {refused}, and only the others got the message. Correct `to`.",
            f"邮件服务器拒绝了 {refused}，仅其他收件人收到邮件。请更正 `to`。",
        )

    def _connect(self) -> smtplib.SMTP:
        place = (self._table.host, self._table.port, self._domain)
        if self._table.security == "tls":
            return smtplib.SMTP_SSL(*place, timeout=_TIMEOUT, context=ssl.create_default_context())
        return smtplib.SMTP(*place, timeout=_TIMEOUT)
