"""HEIC photographs. FFmpeg decodes the tiles, and the file's boxes say how they are put together.

The bindings of libheif would do both, but those that are kept up are published under the GPL.
"""

import io
import struct
from collections import defaultdict
from collections.abc import Iterator

import av
from PIL import Image

from summaries.core import limits

BRANDS = (b"heic", b"heix", b"mif1")  # at the file's eighth byte

_ALPHA = (b"urn:mpeg:hevc:2015:auxid:1", b"auxiliary:alpha")


def open_heic(content: bytes) -> Image.Image:
    """The main picture, upright and in grey."""
    items = _Items(content)
    with av.open(io.BytesIO(content), "r", format="mov", metadata_errors="ignore") as media:
        streams = {stream.id: stream for stream in media.streams.video}
        packets = {packet.stream.id: packet for packet in media.demux() if packet.size}

        def tile(item: int) -> Image.Image:
            streams[item].codec_context.options = {"max_pixels": str(limits.MAX_PICTURE_PIXELS)}
            frame, *_ = [*streams[item].decode(packets.pop(item)), *streams[item].decode()]
            return Image.fromarray(frame.to_ndarray(format="gray"))

        def whole(item: int) -> Image.Image:
            width, height = struct.unpack_from(">4xII", items.properties[item][b"ispe"])
            if width * height > limits.MAX_PICTURE_PIXELS:
                raise Image.DecompressionBombError
            picture, left, top = Image.new("L", (width, height), 255), 0, 0
            for part in map(tile, items.references[b"dimg"].get(item, [item])):
                picture.paste(part, (left, top))
                left, top = (left + part.width, top) if left + part.width < width else (0, top + part.height)
                if top >= height:
                    return picture
            raise ValueError("Tiles are missing.")

        picture = whole(items.main)
        for item, targets in items.references[b"auxl"].items():
            if items.main in targets and any(name in items.properties[item][b"auxC"] for name in _ALPHA):
                picture.putalpha(whole(item).resize(picture.size))
                break
    for name, value in items.properties[items.main].items():
        if name == b"irot":
            picture = picture.rotate(90 * (value[0] & 3), expand=True)
        elif name == b"imir":
            picture = picture.transpose(
                Image.Transpose.FLIP_LEFT_RIGHT if value[0] & 1 else Image.Transpose.FLIP_TOP_BOTTOM
            )
    return picture


class _Items:
    """The `meta` box of ISO/IEC 23008-12. A box's first byte, its version, sets the size of ids."""

    def __init__(self, content: bytes) -> None:
        meta = dict(_boxes(next(body for name, body in _boxes(content) if name == b"meta")[4:]))
        self.main = int.from_bytes(meta[b"pitm"][4:])
        self.references: dict[bytes, dict[int, list[int]]] = defaultdict(dict)
        for name, body in _boxes(meta.get(b"iref", b"")[4:]):
            size, take = 4 if meta[b"iref"][0] else 2, _Numbers(body)
            source = take(size)
            self.references[name][source] = [take(size) for _ in range(take(2))]
        parts = dict(_boxes(meta[b"iprp"]))
        listed, take = list(_boxes(parts[b"ipco"])), _Numbers(parts[b"ipma"])
        id_size, (size, mask) = 4 if take(1) else 2, (2, 0x7FFF) if take(3) & 1 else (1, 0x7F)
        self.properties: dict[int, dict[bytes, bytes]] = {}
        for _ in range(take(4)):
            item, places = take(id_size), [take(size) & mask for _ in range(take(1))]
            self.properties[item] = dict(listed[place - 1] for place in places if place)


class _Numbers(io.BytesIO):
    def __call__(self, size: int) -> int:
        if len(taken := self.read(size)) < size:
            raise EOFError
        return int.from_bytes(taken)


def _boxes(content: bytes) -> Iterator[tuple[bytes, bytes]]:
    start = 0
    while start + 8 <= len(content):
        size, name = struct.unpack_from(">I4s", content, start)
        if size == 1:
            (size,) = struct.unpack_from(">Q", content, start + 8)
        end = start + size if size >= 8 else len(content)
        yield name, content[start + 8 : end]
        start = end
