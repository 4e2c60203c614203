import ssl

import pytest
import trustme
from aiosmtpd.smtp import AuthResult

from aiascg.model.errors import InputError
from aiascg.oracle.config import Email
from tests.support.outside import Mail

PASSWORD = "t0ps3cret"
pytestmark = pytest.mark.filterwarnings("ignore:Requiring AUTH", "ignore:Session.login_data")


@pytest.fixture(scope="module")
def authority():
    return trustme.CA()


@pytest.fixture
def due(samples, authority, monkeypatch, tmp_path):
    """Configures the reminder of a duty that is due tomorrow, and sweeps."""
    samples.publish("late", "2 [Report]: [Buyer] shall send [report] to [Seller], by 2 May 2027.\n")
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))

    def sweep(mail, security, password=PASSWORD, to='"b@example.com"'):
        monkeypatch.setenv("SMTP_PASSWORD", password)
        samples.config("mail").write_text(
            f'key = "buyer"\nagreements = ["late"]\n[reminders.email]\nhost = "127.0.0.1"\nport = {mail.port}\n'
            f'security = "{security}"\nsender = "a@example.com"\nto = [{to}]\npassword = "${{SMTP_PASSWORD}}"'
        )
        return [event.text.en for event in samples.sweep("mail", problems=True).of("problem")]

    return sweep


def server(authority, security, name="127.0.0.1"):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert(name).configure_cert(context)
    logins = []

    def check(_server, _session, _envelope, _mechanism, given):
        logins.append(given.password)
        return AuthResult(success=given == (b"a@example.com", PASSWORD.encode()), handled=False)

    tls = {"tls": {"ssl_context": context}, "starttls": {"tls_context": context, "require_starttls": True}, "none": {}}
    return Mail(authenticator=check, auth_required=True, auth_require_tls=False, **tls[security]), logins


@pytest.mark.parametrize("security", ["starttls", "tls"])
def test_a_reminder_goes_over_tls_once_the_login_is_right(due, authority, security):
    with server(authority, security)[0] as mail:
        (problem,) = due(mail, security, "wr0ng-password")
        assert ("`password`" in problem, "wr0ng" in problem, mail.received) == (True, False, [])
        assert due(mail, security) == due(mail, security) == []
    assert [message["Subject"][:12] for message in mail.received] == ["late: Buyer:"]


def test_the_password_goes_to_no_server_that_lacks_tls_or_the_right_certificate(due, authority):
    for security, (mail, logins), cause in (
        ("starttls", server(authority, "none"), "STARTTLS"),
        ("starttls", server(authority, "starttls", "mail.example.com"), "certificate"),
        ("tls", server(trustme.CA(), "tls"), "certificate"),
    ):
        with mail:
            (problem,) = due(mail, security)
        assert (cause in problem, logins, mail.received) == (True, [], [])
    with pytest.raises(InputError, match="ASCII") as refused:
        due(mail, "tls", "pässword")
    assert "ä" not in str(refused.value)


def test_a_recipient_that_the_server_refuses_is_reported_and_the_others_get_it_once(due, authority):
    with server(authority, "starttls")[0] as mail:
        (problem,) = due(mail, "starttls", to='"b@example.com", "gone@example.com"')
        assert "gone@example.com" in problem and due(mail, "starttls") == []
    assert len(mail.received) == 1


def test_the_port_follows_the_security():
    common = {"host": "smtp.example.com", "sender": "a@example.com", "to": ("b@example.com",)}
    assert [Email(security=security, **common).port for security in ("starttls", "tls", "none")] == [587, 465, 25]
