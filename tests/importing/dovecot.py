"""A real IMAP server on loopback, with its own settings, certificate and mail."""

import getpass
import grp
import os
import pwd
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

from tests.importing.samples import require

PASSWORD = "Zq7-mailpass"
SETTINGS = """
base_dir = {home}/run
state_dir = {home}/state
log_path = {home}/log
protocols = imap
listen = 127.0.0.1
ssl_cert = <{home}/cert.pem
ssl_key = <{home}/key.pem
auth_failure_delay = 0
default_login_user = {login}
default_internal_user = {user}
default_internal_group = {group}
first_valid_uid = 1
mail_location = maildir:{home}/mail/%u
passdb {{
  driver = static
  args = password={password}
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={home}/mail/%u
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
"""


def free_ports():
    with socket.socket() as one, socket.socket() as other:
        one.bind(("127.0.0.1", 0))
        other.bind(("127.0.0.1", 0))
        return one.getsockname()[1], other.getsockname()[1]


@contextmanager
def dovecot():
    program, openssl = require("dovecot"), require("openssl")
    is_root = os.geteuid() == 0
    user = pwd.getpwnam("nobody" if is_root else getpass.getuser())  # It will not serve as root.
    port, tls_port = free_ports()
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        home.chmod(0o755)
        (home / "mail").mkdir()
        os.chown(home / "mail", user.pw_uid, user.pw_gid)
        request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
        request += " -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
        subprocess.run([openssl, *request.split()], cwd=home, check=True, capture_output=True)
        settings = SETTINGS.format(
            home=home,
            login="dovenull" if is_root else user.pw_name,
            user=user.pw_name,
            group=grp.getgrgid(user.pw_gid).gr_name,
            password=PASSWORD,
            port=port,
            tls_port=tls_port,
        )
        (home / "dovecot.conf").write_text(settings)
        with subprocess.Popen([program, "-F", "-c", home / "dovecot.conf"]) as process:
            try:
                wait_until_started(process, home / "log")
                yield SimpleNamespace(port=port, tls_port=tls_port, certificate=home / "cert.pem")
            finally:
                process.terminate()


def wait_until_started(process, log):
    for _ in range(600):
        assert process.poll() is None, "Dovecot did not start"
        if log.exists() and "starting up" in log.read_text():
            return
        time.sleep(0.05)
    raise TimeoutError("Dovecot did not start")
