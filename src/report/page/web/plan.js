
// A map on a canvas, from the same inks and paths as `nodeline map`.
class Plan {
  static PIN_COLOURS = { error: "#ff5d5d", warning: "#ffc145" };
  static PIN_RADIUS = 8;

  data;
  pins;
  drawn; // Called after each drawing, if it is set.
  static HIGHLIGHT = "#00f0ff";
  static OUTLINED_FROM = 3;

  // `pins` are the findings that are always marked: each has x, y, severity and choose().
  constructor(data, pins, label) {
    Object.assign(this, { data, pins });
    this.hidden = new Set();
    this.heat = null;
    this.highlight = null;
    this.paths = new Map();
    this.canvas = el("canvas", { role: "application", "aria-label": label });
    this.context = this.canvas.getContext("2d");
    this.camera = new Camera(this.canvas, data.box, -1, {
      changed: () => this.redraw(),
      clicked: (place) => this.pinNear(place)?.choose(),
    });
  }

  pinNear([x, y]) {
    let nearest = null;
    let least = 2 * Plan.PIN_RADIUS;
    for (const pin of this.hidden.has("findings") ? [] : this.pins) {
      const [pinX, pinY] = this.camera.toScreen(pin.x, pin.y);
      const distance = Math.hypot(pinX - x, pinY - y);
      if (distance < least) [nearest, least] = [pin, distance];
    }
    return nearest;
  }

  setHeat(heat) {
    this.heat = heat;
    if (heat) heat.picture ??= el("img", { src: heat.image, load: () => this.redraw() });
    this.redraw();
  }

  // `object` has any of: linedef, sector, x and y, angle. Returns whether it is on the map.
  show(object) {
    const shape = this.data.linedefs[object?.linedef] ?? this.data.sectors[object?.sector];
    const point = object?.x === undefined ? null : [object.x, object.y];
    this.highlight = shape || point ? { shape, point, angle: object.angle } : null;
    const box = shape?.box.map((edge, i) => (i < 2 ? Math.min : Math.max)(edge, point?.[i % 2] ?? edge))
      ?? (point && [...point, ...point]);
    if (object?.angle !== undefined) this.frameView(object);
    else if (box) this.camera.frame(box, 0.6, 512);
    this.redraw();
    return Boolean(box);
  }

  // Shows what lies ahead of the eye.
  frameView({ x, y, angle }) {
    const radians = (angle * Math.PI) / 180;
    const ahead = [x + 512 * Math.cos(radians), y + 512 * Math.sin(radians)];
    this.camera.frame([...ahead, ...ahead], 1, 2048);
  }

  // Several changes in one event make one drawing.
  redraw() {
    if (this.isStale) return;
    this.isStale = true;
    queueMicrotask(() => {
      this.isStale = false;
      if (this.camera.width) this.draw();
    });
  }

  path(text) {
    if (!this.paths.has(text)) this.paths.set(text, new Path2D(text));
    return this.paths.get(text);
  }

  inPixels() {
    this.context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  }

  inUnits() {
    const [x, y] = this.camera.toScreen(0, 0);
    this.inPixels();
    this.context.transform(this.camera.scale, 0, 0, -this.camera.scale, x, y);
  }

  pen(colour, opacity = 1, lineWidth = 1) {
    return Object.assign(this.context, {
      fillStyle: colour, strokeStyle: colour, globalAlpha: opacity, lineWidth,
      lineCap: "round", lineJoin: "round",
    });
  }

  // Besides the floors. A tint would falsify heat.
  shows(ink) {
    return ink.layer !== "heights" && !this.hidden.has(ink.layer) && !(ink.area && this.heat);
  }

  draw() {
    this.canvas.width = Math.round(this.camera.width * devicePixelRatio);
    this.canvas.height = Math.round(this.camera.height * devicePixelRatio);
    this.drawFloors();
    this.drawBackground();
    // Marks and lines are sized for a large picture, and would swamp a small one.
    const [left, bottom, right, top] = this.data.box;
    const extent = Math.max(right - left, top - bottom) * this.camera.scale;
    const weight = Math.max(0.6, Math.min(1, Math.sqrt(extent / 1400)));
    for (const ink of this.data.inks) {
      if (!this.shows(ink)) continue;
      this.inUnits();
      const pen = this.pen(ink.colour, ink.opacity, (ink.size * weight) / this.camera.scale);
      if (ink.area) pen.fill(this.path(ink.area));
      else if (ink.edges) pen.stroke(this.path(ink.edges));
      else this.drawMarks(ink, weight);
    }
    if (!this.hidden.has("findings")) this.drawPins();
    if (this.highlight) this.drawHighlight(this.highlight);
    this.drawn?.();
  }

  // Adding floors up leaves no seams where they meet, and heat then sticks only to them.
  drawFloors() {
    const { context, heat } = this;
    const isPlain = heat || this.hidden.has("heights");
    this.inUnits();
    context.globalCompositeOperation = "lighter";
    for (const ink of this.data.inks)
      if (ink.layer === "heights") this.pen(isPlain ? this.data.floorColour : ink.colour).fill(this.path(ink.area));
    context.globalCompositeOperation = "source-atop";
    if (heat?.picture.complete) context.drawImage(heat.picture, ...heat.area);
  }

  // In map units: a power of two that keeps the lines well apart.
  get gridStep() {
    return 2 ** Math.max(3, Math.ceil(Math.log2(56 / this.camera.scale)));
  }

  drawBackground() {
    const { width, height, scale } = this.camera;
    const gap = this.gridStep * scale;
    const [originX, originY] = this.camera.toScreen(0, 0);
    this.inPixels();
    this.context.globalCompositeOperation = "destination-over";
    const pen = this.pen(this.data.gridColour);
    for (let x = originX % gap; x < width; x += gap) pen.fillRect(Math.floor(x), 0, 1, height);
    for (let y = originY % gap; y < height; y += gap) pen.fillRect(0, Math.floor(y), width, 1);
    this.pen(this.data.paperColour).fillRect(0, 0, width, height);
    this.context.globalCompositeOperation = "source-over";
  }

  drawMarks(ink, weight) {
    const path = new Path2D();
    const { width, height, scale } = this.camera;
    for (const [mapX, mapY, size, angle] of ink.marks) {
      const [x, y] = this.camera.toScreen(mapX, mapY);
      const radius = Math.max(size * scale, ink.size * weight);
      const isNear = Math.abs(x - width / 2) < width / 2 + 2 * radius && Math.abs(y - height / 2) < height / 2 + 2 * radius;
      if (isNear) traceMark(path, ink.corners, x, y, radius, angle);
    }
    this.inPixels();
    if (ink.size >= Plan.OUTLINED_FROM) this.pen(this.data.paperColour, 0.85, 2.5).stroke(path);
    this.pen(ink.colour, ink.opacity).fill(path);
  }

  drawPins() {
    this.inPixels();
    for (const severity of ["warning", "error"]) {
      const rings = new Path2D();
      for (const pin of this.pins)
        if (pin.severity === severity) traceMark(rings, [], ...this.camera.toScreen(pin.x, pin.y), Plan.PIN_RADIUS);
      this.pen(this.data.paperColour, 0.8, 5).stroke(rings);
      this.pen(Plan.PIN_COLOURS[severity], 1, 2).stroke(rings);
    }
  }

  drawHighlight({ shape, point, angle }) {
    const glow = (path, scale) => {
      this.pen(Plan.HIGHLIGHT, 0.3, 11 / scale).stroke(path);
      this.pen(Plan.HIGHLIGHT, 1, 3 / scale).stroke(path);
    };
    this.inUnits();
    if (shape?.area) this.pen(Plan.HIGHLIGHT, 0.22).fill(this.path(shape.area));
    if (shape) glow(this.path(shape.edges), this.camera.scale);
    if (!point) return;
    this.inPixels();
    const [x, y] = this.camera.toScreen(...point);
    if (angle !== undefined) this.drawCone(x, y, angle);
    const ring = new Path2D();
    traceMark(ring, [], x, y, angle === undefined ? 20 : 4);
    glow(ring, shape ? 2 : 1);
  }

  // The original sees a quarter turn.
  drawCone(x, y, degrees) {
    const reach = Math.min(this.camera.width, this.camera.height) * 0.45;
    const facing = (-degrees * Math.PI) / 180;
    const fade = this.context.createRadialGradient(x, y, 0, x, y, reach);
    fade.addColorStop(0, Plan.HIGHLIGHT);
    fade.addColorStop(1, `${Plan.HIGHLIGHT}00`);
    const cone = new Path2D(`M${x} ${y}`);
    cone.arc(x, y, reach, facing - Math.PI / 4, facing + Math.PI / 4);
    cone.closePath();
    this.pen(fade, 0.3).fill(cone);
    this.pen(fade, 1, 2).stroke(cone);
  }
}

// With no corners, a circle.
function traceMark(path, corners, x, y, radius, degrees = 0) {
  const east = Math.cos((degrees * Math.PI) / 180) * radius;
  const north = Math.sin((degrees * Math.PI) / 180) * radius;
  if (!corners.length) {
    path.moveTo(x + radius, y);
    path.arc(x, y, radius, 0, 2 * Math.PI);
  }
  for (let i = 0; corners.length && i <= corners.length; i += 2) {
    const [a, b] = corners.slice(i % corners.length);
    path[i ? "lineTo" : "moveTo"](x + a * east - b * north, y - a * north - b * east);
  }
}
