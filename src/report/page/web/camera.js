
// Panning and zooming an element's contents by mouse, touch and keyboard.
class Camera {
  static MOST_SCALE = 32; // Pixels in a unit.
  static KEY_STEP = 60;

  element;
  box;
  ySign;
  changed;
  clicked;
  static CLICK_SLOP = 4;

  // `box` is [left, low y, right, high y]. `ySign` is -1 if y runs up the screen.
  constructor(element, box, ySign, { changed, clicked = undefined }) {
    Object.assign(this, { element, box, ySign, changed, clicked });
    this.pointers = new Map();
    this.x = this.y = 0;
    this.scale = 1;
    this.width = this.height = 0;
    this.showsAll = true;
    element.tabIndex = 0;
    element.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    element.addEventListener("keydown", (event) => this.key(event));
    element.addEventListener("pointerdown", (event) => this.press(event));
    element.addEventListener("pointermove", (event) => this.drag(event));
    element.addEventListener("pointerup", (event) => this.release(event));
    element.addEventListener("pointercancel", (event) => this.pointers.delete(event.pointerId));
    element.addEventListener("dblclick", (event) => this.zoom(2, this.place(event)));
    new ResizeObserver(() => this.resize()).observe(element);
  }

  resize() {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (!width || !height) return;
    Object.assign(this, { width, height });
    if (this.showsAll) this.fit();
    else this.changed();
  }

  /** @param {number[]} box */
  scaleFor([left, low, right, high], share) {
    return share * Math.min(this.width / (right - left), this.height / (high - low));
  }

  moveTo(x, y, scale) {
    const least = this.scaleFor(this.box, 0.25);
    Object.assign(this, { x, y, scale: Math.max(least, Math.min(scale, Camera.MOST_SCALE)) });
    this.showsAll = false;
    this.changed();
  }

  // Makes the box take up `share` of the element, but shows at least `least` units.
  /** @param {number[]} box */
  frame([left, low, right, high], share, least = 0) {
    const scale = this.scaleFor([0, 0, Math.max(right - left, least), Math.max(high - low, least)], share);
    this.moveTo((left + right) / 2, (low + high) / 2, scale);
  }

  fit() {
    this.frame(this.box, 0.94);
    this.showsAll = true;
  }

  toScreen(x, y) {
    return [this.width / 2 + (x - this.x) * this.scale, this.height / 2 + (y - this.y) * this.scale * this.ySign];
  }

  /** @param {number[]} place */
  toWorld([x, y]) {
    return [this.x + (x - this.width / 2) / this.scale, this.y + ((y - this.height / 2) / this.scale) * this.ySign];
  }

  pan(dx, dy) {
    this.moveTo(this.x - dx / this.scale, this.y - (dy / this.scale) * this.ySign, this.scale);
  }

  // What is under `place` stays there.
  zoom(factor, place = [this.width / 2, this.height / 2]) {
    const held = this.toWorld(place);
    this.moveTo(this.x, this.y, this.scale * factor);
    const [x, y] = this.toScreen(held[0], held[1]);
    this.pan(place[0] - x, place[1] - y);
  }

  place(event) {
    const { left, top } = this.element.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 32 : 1);
    this.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), this.place(event));
  }

  key(event) {
    const step = Camera.KEY_STEP;
    const action = {
      ArrowLeft: () => this.pan(step, 0),
      ArrowRight: () => this.pan(-step, 0),
      ArrowUp: () => this.pan(0, step),
      ArrowDown: () => this.pan(0, -step),
      "+": () => this.zoom(1.5),
      "=": () => this.zoom(1.5),
      "-": () => this.zoom(1 / 1.5),
      0: () => this.fit(),
    }[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }

  press(event) {
    if (event.button) return;
    if (event.isTrusted) this.element.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, this.place(event));
    this.travelled = this.pointers.size > 1 ? Infinity : 0;
  }

  // With two fingers down, the one that is not moving is the pivot of a pinch.
  drag(event) {
    const from = this.pointers.get(event.pointerId);
    if (!from) return;
    const to = this.place(event);
    const pivot = [...this.pointers.values()].find((other) => other !== from);
    const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
    this.pointers.set(event.pointerId, to);
    this.travelled += distance(from, to);
    if (pivot) this.zoom((distance(to, pivot) || 1) / (distance(from, pivot) || 1), pivot);
    else this.pan(to[0] - from[0], to[1] - from[1]);
  }

  release(event) {
    const wasDown = this.pointers.delete(event.pointerId);
    if (wasDown && this.travelled < Camera.CLICK_SLOP) this.clicked?.(this.place(event));
  }
}

function makeZoomable(svg) {
  const { x, y, width, height } = svg.viewBox.baseVal;
  const camera = new Camera(svg, [x, y, x + width, y + height], 1, {
    changed() {
      const size = [camera.width / camera.scale, camera.height / camera.scale];
      svg.setAttribute("viewBox", [...camera.toWorld([0, 0]), ...size].join(" "));
    },
  });
  camera.resize();
}
