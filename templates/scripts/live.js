// The handout's movable threshold. Each stop brings only its counts, so the page's source holds no figure like an answer.
(() => {
  "use strict";
  const section = document.currentScript.closest("section");
  const one = (selector) => section.querySelector(selector);
  const { start, stops, digits, mark } = JSON.parse(one('script[type="application/json"]').textContent);
  const [track, zone] = [one(".track"), one(".zone")];
  const STEPS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, PageDown: -10, PageUp: 10, Home: -Infinity, End: Infinity };
  const SLACK = 8; // pixels that a finger strays without meaning to
  let current;

  const written = (number, decimals) => number.toFixed(decimals).replace(".", mark).replace("-", "−");

  function figure({ live, above, below }, counts) {
    if (!above) return written(counts[live], live === "threshold" ? digits : 0);
    const [hits, among] = [above, below].map((names) => names.split(" ").reduce((sum, name) => sum + counts[name], 0));
    return written(Math.round((100 * hits) / among) / 100, 2); // half up, as on paper
  }

  function show(stop) {
    current = Math.max(0, Math.min(stops.length - 1, stop));
    const { at, threshold, tp, fn, fp, tn } = stops[current];
    const counts = { ...stops[current], total: tp + fn + fp + tn };
    for (const element of section.querySelectorAll("[data-live]")) element.textContent = figure(element.dataset, counts);
    track.setAttribute("aria-valuenow", current);
    track.setAttribute("aria-valuetext", written(threshold, digits));
    one(".handle").style.left = `${at}%`;
    const toTheLeft = zone.dataset.side === "left";
    zone.setAttribute("x", toTheLeft ? 0 : at);
    zone.setAttribute("width", toTheLeft ? at : 100 - at);
    one(".point").setAttribute("cx", (100 * fp) / (fp + tn));
    one(".point").setAttribute("cy", (100 * fn) / (tp + fn));
  }

  function follow(event) {
    const { left, width } = track.getBoundingClientRect();
    const distances = stops.map(({ at }) => Math.abs(at - (100 * (event.clientX - left)) / width));
    show(distances.indexOf(Math.min(...distances)));
  }

  // A finger may be about to scroll the page, so it moves the line only once it goes sideways, or lifts.
  let pressed = null;
  let isDragging = false;
  track.addEventListener("pointerdown", (event) => {
    track.setPointerCapture(event.pointerId);
    pressed = event;
    isDragging = event.pointerType === "mouse";
    if (isDragging) follow(event);
  });
  track.addEventListener("pointermove", (event) => {
    if (!track.hasPointerCapture(event.pointerId)) return;
    const [across, down] = [event.clientX - pressed.clientX, event.clientY - pressed.clientY].map(Math.abs);
    isDragging ||= across > Math.max(down, SLACK);
    if (isDragging) follow(event);
  });
  track.addEventListener("pointerup", (event) => track.hasPointerCapture(event.pointerId) && follow(event));
  track.addEventListener("keydown", (event) => {
    if (!(event.key in STEPS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    show(current + STEPS[event.key]);
  });
  show(start);
  section.classList.add("ready");
})();
