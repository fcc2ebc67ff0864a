// This device's camera, opened again after a sleep, a call or another app has taken it away.

const CHOSEN = "meldcam-table-camera";
const WANTED = { width: { ideal: 1920 }, height: { ideal: 1080 }, frameRate: { ideal: 10 } };
const QUALITY = 0.9;

export class Stream {
  constructor(video) {
    this.video = video;
    this.small = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
    this.whole = document.createElement("canvas").getContext("2d");
  }

  get isOpen() {
    return this.track?.readyState === "live";
  }

  /** A frozen picture would pass for a still table. */
  get isFlowing() {
    return this.isOpen && !this.track.muted && !this.video.paused && this.video.videoWidth > 0;
  }

  async open() {
    if (!this.isOpen) {
      const deviceId = localStorage.getItem(CHOSEN);
      const video = { ...WANTED, ...(deviceId ? { deviceId } : { facingMode: "environment" }) };
      this.video.srcObject = await navigator.mediaDevices.getUserMedia({ video });
      [this.track] = this.video.srcObject.getVideoTracks();
    }
    await this.video.play();
  }

  close() {
    this.track?.stop();
  }

  async cameras() {
    const devices = await navigator.mediaDevices.enumerateDevices();
    return devices.filter(({ kind }) => kind === "videoinput").map(({ deviceId }) => deviceId);
  }

  async chooseNext() {
    const all = await this.cameras();
    localStorage.setItem(CHOSEN, all[(all.indexOf(this.track?.getSettings().deviceId) + 1) % all.length]);
    this.close();
  }

  draw(context, longSide) {
    const { videoWidth, videoHeight } = this.video;
    const scale = Math.min(1, longSide / Math.max(videoWidth, videoHeight));
    const [width, height] = [Math.round(videoWidth * scale), Math.round(videoHeight * scale)];
    if (context.canvas.width !== width || context.canvas.height !== height) Object.assign(context.canvas, { width, height });
    context.imageSmoothingQuality = "high";
    context.drawImage(this.video, 0, 0, width, height);
    return context.canvas;
  }

  pixels(longSide) {
    const { width, height } = this.draw(this.small, longSide);
    return this.small.getImageData(0, 0, width, height);
  }

  /** Of this moment, although it is encoded later. */
  jpeg() {
    return new Promise((done) => this.draw(this.whole, WANTED.width.ideal).toBlob(done, "image/jpeg", QUALITY));
  }
}
