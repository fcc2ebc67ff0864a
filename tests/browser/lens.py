"""A rendered table, for Chromium's fake camera."""

from scorer import CLASSIC, parse_table
from vision.training.artwork.outside import Art
from vision.training.scenes.filming import Film, write_video


class Lens:
    """Chromium reads its one-frame video over and over, so writing over that frame changes the picture."""

    def __init__(self, folder):
        self.video, self.film = folder / "table.y4m", Film(1, Art(), CLASSIC, size=(1280, 720), plain=True)
        write_video(self.video, [(self.film.frame().pixels(), 0.25)])
        self.flags = (
            "--use-fake-device-for-media-stream",
            "--use-fake-ui-for-media-stream",
            f"--use-file-for-fake-video-capture={self.video}",
        )

    def show(self, melds, hand=False):
        self.film.set_out(parse_table(melds))
        write_video(fresh := self.video.with_stem("next"), [(self.film.frame(hand=hand).pixels(), 0.25)])
        with self.video.open("r+b") as video:
            video.write(fresh.read_bytes())
