import io
import struct
import subprocess
import sys
import zlib

import numpy as np
import pillow_heif
import pytest
from PIL import Image

from vision.photo import load_photo
from vision.reading import PhotoError

pillow_heif.register_heif_opener()


def red_corner(size=(300, 200)):
    image = Image.new("RGB", size, "white")
    image.paste("red", (0, 0, size[0] // 3, size[1] // 3))
    return image


def saved(image, kind, orientation=None):
    exif = Image.Exif()
    if orientation:
        exif[0x0112] = orientation
    image.save(data := io.BytesIO(), kind, exif=exif.tobytes())
    return data.getvalue()


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF"])
@pytest.mark.parametrize(
    ("orientation", "stored"),
    [(6, Image.Transpose.ROTATE_90), (3, Image.Transpose.ROTATE_180), (2, Image.Transpose.FLIP_LEFT_RIGHT)],
)
def test_a_photo_comes_out_upright(kind, orientation, stored):
    loaded = load_photo(saved(red_corner().transpose(stored), kind, orientation))
    assert loaded.size == (300, 200)
    assert np.allclose(loaded.pixels[20, 20], (255, 0, 0), atol=25)


@pytest.mark.parametrize(
    ("kind", "mode"), [("JPEG", "RGB"), ("JPEG", "CMYK"), ("PNG", "P"), ("WEBP", "RGBA")]
)
def test_a_large_photo_is_reduced_but_keeps_its_size_and_turn(kind, mode):
    stored = red_corner((3200, 600)).convert(mode).transpose(Image.Transpose.ROTATE_90)
    loaded = load_photo(saved(stored, kind, 6))
    assert (loaded.size, loaded.pixels.shape) == ((3200, 600), (300, 1600, 3))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"r3 r4 r5\n", "not a JPEG"),
        (saved(red_corner(), "JPEG")[:900], "cut off"),
        (saved(red_corner(), "PNG")[:300], "cut off"),
        (saved(red_corner(), "HEIF")[:-60], "cut off"),
        (saved(red_corner(), "WEBP")[:-60], "cut off"),
    ],
    ids=["empty", "text", "jpeg", "png", "heic", "webp"],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, data, cause):
    (path := tmp_path / "table.jpg").write_bytes(data)
    with pytest.raises(PhotoError, match=f"table.jpg: .*{cause}"):
        load_photo(path)


def test_a_missing_file_gets_the_systems_reason(tmp_path):
    with pytest.raises(PhotoError, match="No such file") as raised:
        load_photo(tmp_path / "gone.jpg", "gone.jpg")
    assert (raised.value.code, raised.value.name) == ("cannot_open", "gone.jpg")


@pytest.mark.parametrize(
    ("limit", "word", "code"),
    [("photo.MAX_BYTES", "MB", "too_many_bytes"), ("decoding.MAX_PIXELS", "megapixels", "too_many_pixels")],
)
def test_a_photo_past_a_limit_is_refused(monkeypatch, limit, word, code):
    monkeypatch.setattr(f"vision.{limit}", 100)
    with pytest.raises(PhotoError, match=f"big.jpg: larger than .*{word}") as raised:
        load_photo(saved(red_corner(), "JPEG"), "big.jpg")
    assert raised.value.code == code


def claiming(size, kind, mode="RGB", **options):
    """A small file whose header claims `size`, which is all that a refusal may look at."""
    red_corner().convert(mode).save(file := io.BytesIO(), kind, **options)
    data, (width, height) = file.getvalue(), size
    if kind == "PNG":
        header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
        return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]
    old, new = {
        "JPEG": (struct.pack(">HH", 200, 300), struct.pack(">HH", height, width)),
        "WEBP": (struct.pack("<HH", 300, 200), struct.pack("<HH", width, height)),
        "HEIF": (struct.pack(">II", 300, 200), struct.pack(">II", width, height)),
    }[kind]
    return data.replace(old, new, 1)


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize(
    ("size", "kind", "options"),
    [
        ((12_000, 9_000), "WEBP", {}),
        ((12_000, 9_000), "HEIF", {}),
        ((12_000, 9_000), "PNG", {"mode": "RGBA"}),
        ((12_000, 9_000), "JPEG", {"progressive": True, "subsampling": "4:4:4"}),
        ((1, 100_000_000), "PNG", {}),
    ],
)
def test_what_would_not_fit_in_memory_is_refused_by_its_header(size, kind, options):
    with pytest.raises(PhotoError, match="600 MB") as raised:
        load_photo(claiming(size, kind, **options))
    assert raised.value.code == "too_much_memory"


def run_python(program, *arguments):
    return subprocess.check_output([sys.executable, "-c", program, *arguments], text=True)


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
@pytest.mark.parametrize(
    ("kind", "mode", "options"),
    [
        ("WEBP", "RGB", {"method": 0}),
        ("PNG", "RGBA", {"compress_level": 1}),
        ("JPEG", "RGB", {"progressive": True, "subsampling": "4:4:4"}),
    ],
)
def test_fifty_megapixels_are_decoded_within_600_mb(tmp_path, kind, mode, options):
    Image.new(mode, (8192, 6144), "red").save(tmp_path / "large", kind, **options)
    program = (
        "import sys; from vision.photo import load_photo; print(load_photo(sys.argv[1]).size); "
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    size, peak_kib = run_python(program, tmp_path / "large").splitlines()
    assert size == "(8192, 6144)"
    assert int(peak_kib) * 1024 < 600e6


def test_a_photo_can_be_made_where_pillow_is_missing():
    program = "import sys; sys.modules['PIL'] = None; from vision.photo import Photo; print(Photo.__name__)"
    assert run_python(program) == "Photo\n"
