"""HTTPS for waitress, which has none: asyncio decrypts each connection into one end of a socket pair.

cheroot has HTTPS built in, but shakes hands where it accepts, so each silent connection holds up all others.
"""

import asyncio
import socket
import ssl
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from typing import Any

_HANDSHAKE_SECONDS = 10
_STALLED_SECONDS = 60
_MOST_TASKS = 600
"""A connection has three, and two sockets, of which Windows' select() takes 512."""


def relay_in_background(
    listener: socket.socket, context: ssl.SSLContext, hand_over: Callable[[socket.socket, Any], None]
) -> None:
    """`hand_over` gets the plain end of each connection, and the address that it came from."""

    async def relay(outer_in: asyncio.StreamReader, outer_out: asyncio.StreamWriter) -> None:
        with closing(outer_out):
            if len(asyncio.all_tasks()) > _MOST_TASKS:
                return
            near, far = socket.socketpair()
            hand_over(far, outer_out.get_extra_info("peername"))
            inner_in, inner_out = await asyncio.open_connection(sock=near)
            await asyncio.gather(_copy(outer_in, inner_out), _copy(inner_in, outer_out))

    async def serve() -> None:
        server = await asyncio.start_server(
            relay, sock=listener, ssl=context, ssl_handshake_timeout=_HANDSHAKE_SECONDS, backlog=1024
        )
        await server.serve_forever()

    # Windows' own kind of loop closes the listener on any error in accepting: python/cpython#93821.
    loop = asyncio.SelectorEventLoop()
    threading.Thread(target=loop.run_until_complete, args=(serve(),), name="https", daemon=True).start()


async def _copy(source: asyncio.StreamReader, target: asyncio.StreamWriter) -> None:
    with suppress(OSError), closing(target):
        while (data := await source.read(1 << 16)) and not target.is_closing():
            target.write(data)
            await asyncio.wait_for(target.drain(), _STALLED_SECONDS)
