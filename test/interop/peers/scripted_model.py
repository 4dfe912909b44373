"""An OpenAI-compatible model on loopback that gives prepared replies in order."""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread


def completion(number, model, reply):
    calls = [
        {
            "id": call["id"],
            "type": "function",
            "function": {"name": call["name"], "arguments": json.dumps(call["arguments"], ensure_ascii=False)},
        }
        for call in reply.get("calls", [])
    ]
    message = {"role": "assistant", "content": reply.get("text"), "tool_calls": calls or None}
    tokens = reply["usage"]
    return {
        "id": f"chatcmpl-{number}",
        "object": "chat.completion",
        "created": 1_750_000_000 + number,
        "model": model,
        "choices": [{"index": 0, "message": message, "finish_reason": "tool_calls" if calls else "stop"}],
        "usage": {
            "prompt_tokens": tokens["inputTokens"],
            "completion_tokens": tokens["outputTokens"],
            "total_tokens": tokens["inputTokens"] + tokens["outputTokens"],
            "prompt_tokens_details": {"cached_tokens": tokens["cacheReadTokens"]},
        },
    }


@contextmanager
def scripted_model(replies):
    """Serves the replies, and yields the base URL."""
    remaining = enumerate(replies, 1)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            number, reply = next(remaining)
            body = json.dumps(completion(number, request["model"], reply)).encode()
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1"
        finally:
            server.shutdown()
