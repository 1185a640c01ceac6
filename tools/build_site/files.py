"""The site's files, by their paths.

All but three lie in a folder that is named after their content. So no address of one build is
that of another, and neither a cache nor a half-finished upload can mix the two.
"""

import base64
import hashlib
import json
import re

from minesweeper.web.app import PAGE
from minesweeper.web.guard import POLICY
from tools.build_site.archives import Files, files_in

# In the order of writing: what names other files comes after them.
AT_THE_TOP = ("manifest.json", "index.html", "service-worker.js")

_HEAD = f"""<meta charset="utf-8">
  <meta http-equiv="content-security-policy" content="{POLICY}">
  <link rel="modulepreload" href="transport.js">
  <link rel="modulepreload" href="pictures.js">
  <link rel="manifest" href="manifest.json">
  <link rel="apple-touch-icon" href="icon-192.png">"""
_LINK = re.compile(r'(?<=")[\w./-]+(?=")')


def site(runtime: Files) -> Files:
    """The files of `web/site` join the page's, and its transport.js replaces the server's."""
    parts = files_in(PAGE) | files_in(PAGE.with_name("site"))
    parts |= {f"python/{name}": data for name, data in runtime.items()}
    parts["index.html"] = parts["index.html"].replace(b'<meta charset="utf-8">', _HEAD.encode())
    digests = {name: _integrity(data) for name, data in parts.items()}
    build = f"build-{hashlib.sha256(json.dumps(digests).encode()).hexdigest()[:12]}"
    manifest, page, service_worker = (parts.pop(name).decode() for name in AT_THE_TOP)

    def linked(text: str) -> str:
        return _LINK.sub(lambda link: f"{build}/{link[0]}" if link[0] in parts else link[0], text)

    stored = {f"{build}/{name}": digests[name] for name in parts}
    facts = {"name": build, "page": linked(page), "manifest": linked(manifest), "files": stored}
    top = linked(manifest), linked(page), f"const BUILD = {json.dumps(facts)};\n\n{service_worker}"
    below = {f"{build}/{name}": data for name, data in parts.items()}
    return below | {name: text.encode() for name, text in zip(AT_THE_TOP, top, strict=True)}


def _integrity(data: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(data).digest()).decode()}"
