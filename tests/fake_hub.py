"""A small Hub on loopback, with just the routes that the real client needs to push and pull."""

import base64
import hashlib
import json
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

TOKEN, USER = "hf_test", "tester"


def commit_hash(files):
    return hashlib.sha1(repr(sorted(files.items())).encode()).hexdigest()


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def reply(self, body, status=200, **headers):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content_Length": len(data), **headers}.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(data)

    def do_POST(self):
        path, body = urlsplit(self.path).path, self.rfile.read(int(self.headers["Content-Length"]))
        if path == "/api/validate-yaml":
            faults = [{"message": '"license" is unknown'}] if b"license: mine" in body else []
            return self.reply({"errors": faults}, 400 if faults else 200)
        if self.headers["Authorization"] != f"Bearer {TOKEN}":
            return self.reply({"error": "Invalid credentials"}, 401)
        if path == "/api/repos/create":
            return self.create(json.loads(body))
        if path.endswith("/info/lfs/objects/batch"):
            return self.offer_room(path, json.loads(body))
        repo_id, action = re.fullmatch(r"/api/\w+/(.+)/(preupload|commit|hardware)(?:/.+)?", path).groups()
        if action == "hardware":
            self.server.repos[repo_id]["hardware"] = json.loads(body)["flavor"]
            return self.reply({"stage": "BUILDING"})
        if action == "preupload":
            modes = [
                {
                    "path": file["path"],
                    "uploadMode": "lfs" if file["path"].endswith(".safetensors") else "regular",
                    "shouldIgnore": False,
                }
                for file in json.loads(body)["files"]
            ]
            return self.reply({"files": modes})
        files = self.server.repos[repo_id]["files"]
        for line in map(json.loads, body.splitlines()):
            if line["key"] == "file":
                files[line["value"]["path"]] = base64.b64decode(line["value"]["content"])
            elif line["key"] == "lfsFile":
                files[line["value"]["path"]] = self.server.large_files[line["value"]["oid"]]
            elif line["key"] == "deletedFile":
                del files[line["value"]["path"]]
        commit = commit_hash(files)
        self.reply({"commitOid": commit, "commitUrl": f"{self.server.url}/{repo_id}/commit/{commit}"})

    def offer_room(self, path, request):
        if "/no-room" in path:
            return self.reply({"error": "Private repository storage limit reached"}, 403)
        for wanted in request["objects"]:
            wanted["actions"] = {"upload": {"href": f"{self.server.url}/large/{wanted['oid']}"}}
        self.reply(request)

    def do_PUT(self):
        data = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.large_files[hashlib.sha256(data).hexdigest()] = data
        self.reply({})

    def create(self, request):
        if request["name"] == "down":
            return self.reply({"error": "Service unavailable"}, 503)
        if (request.get("organization") or USER) != USER:
            return self.reply({"error": "You don't have the rights"}, 403)
        repo_id = f"{USER}/{request['name']}"
        if request.get("hardware") == "cpu-basic" and repo_id not in self.server.repos:
            return self.reply({"error": "Payment required"}, 402)
        private = bool(request.get("private")) or request.get("visibility") == "private"
        self.server.repos.setdefault(
            repo_id, {"files": {}, "private": private, "request": request, "hardware": request.get("hardware")}
        )
        self.reply({"url": f"{self.server.url}/{'spaces/' * (request.get('type') == 'space')}{repo_id}"})

    def do_GET(self):
        path = unquote(urlsplit(self.path).path)
        if f"/{USER}/down/" in path:
            return self.reply({"error": "Service unavailable"}, 503)
        if path.endswith("/runtime"):
            hardware = self.server.repos[path.removeprefix("/api/spaces/").removesuffix("/runtime")]["hardware"]
            return self.reply({"stage": "RUNNING", "hardware": {"requested": hardware}})
        found = re.fullmatch(r"(?:/api/\w+|/spaces)?/([^/]+/[^/]+)(?:/(resolve|revision|tree)/[^/]+/?(.*))?", path)
        repo = found and self.server.repos.get(found[1])
        if not repo:
            return self.reply({"error": "Not found"}, 404, X_Error_Code="RepoNotFound")
        files, (_, action, name) = repo["files"], found.groups()
        commit = commit_hash(files)
        if action == "resolve" and name in files:
            return self.reply(files[name], ETag=f'"{hashlib.sha1(files[name]).hexdigest()}"', X_Repo_Commit=commit)
        if action == "tree" and not name:
            oids = {name: hashlib.sha1(data).hexdigest() for name, data in files.items()}
            return self.reply([{"type": "file", "path": n, "size": len(files[n]), "oid": oids[n]} for n in files])
        if action in ("resolve", "tree"):
            return self.reply({"error": "Not found"}, 404, X_Error_Code="EntryNotFound", X_Repo_Commit=commit)
        siblings = [{"rfilename": name} for name in files]
        self.reply({"id": found[1], "sha": commit, "private": repo["private"], "siblings": siblings})

    do_HEAD = do_GET


@contextmanager
def serve():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.repos, server.large_files, server.url = {}, {}, f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()
