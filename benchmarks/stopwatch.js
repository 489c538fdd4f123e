// Times from a key press, pointer move or click to the animation frame that shows the answer.
() => {
  let [began, finish] = [null, null];
  window.drawn = []; // The same times, without the wait for the screen's next refresh.
  for (const type of ["keydown", "pointermove", "pointerup", "input"]) {
    addEventListener(type, (event) => { if (finish) began ??= event.timeStamp; }, true);
  }
  const painted = () => {
    if (began === null || !finish) return;
    const [start, done] = [began, finish];
    finish = null;
    drawn.push((performance.now() - start) / 1000);
    requestAnimationFrame(() => done((performance.now() - start) / 1000));
  };
  const options = { subtree: true, attributeFilter: ["data-frame"] };
  new MutationObserver(painted).observe(document.body, options);

  // ipympl answers by copying the image that it has received onto its visible canvas.
  const { drawImage } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.drawImage = function (...args) {
    drawImage.apply(this, args);
    if (this.canvas.closest?.(".jupyter-matplotlib")) painted();
  };

  window.arm = () => {
    began = null;
    window.lap = new Promise((resolve) => (finish = resolve));
  };
}
