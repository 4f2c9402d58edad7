// The threshold slider. Every figure arrives written out for each stop, so nothing is calculated here.
(() => {
  "use strict";
  const section = document.currentScript.closest("section");
  const all = (selector) => [...section.querySelectorAll(selector)];
  const models = all('script[type="application/json"]').map((script) => JSON.parse(script.textContent));
  const [menu, slider, reset] = ["select", "input", "button"].map((tag) => section.querySelector(tag));
  let chosen = null; // the threshold that the reader moved to, which outlasts a change of model

  function place(circle, stop) {
    const point = all("polyline")[menu.selectedIndex].points.getItem(stop);
    const dot = all(circle)[menu.selectedIndex];
    dot.setAttribute("cx", point.x);
    dot.setAttribute("cy", point.y);
  }

  function showStop() {
    const { figures, start } = models[menu.selectedIndex];
    const stop = slider.valueAsNumber;
    for (const element of all("[data-figure]")) element.textContent = figures[element.dataset.figure][stop];
    slider.setAttribute("aria-valuetext", figures.threshold[stop]);
    // Unlike `disabled`, this keeps the keyboard's focus on the button.
    reset.setAttribute("aria-disabled", stop === start);
    place(".here", stop);
  }

  function nearest(thresholds) {
    const distances = thresholds.map((threshold) => Math.abs(threshold - chosen));
    return distances.indexOf(Math.min(...distances));
  }

  function moveTo(stop) {
    const { start, thresholds } = models[menu.selectedIndex];
    slider.value = stop;
    chosen = stop === start ? null : thresholds?.[stop];
    showStop();
  }

  function showModel() {
    const { figures, start, thresholds } = models[menu.selectedIndex];
    for (const element of all("[data-model]")) {
      element.toggleAttribute("hidden", Number(element.dataset.model) !== menu.selectedIndex);
    }
    slider.max = figures.threshold.length - 1;
    slider.value = chosen === null || !thresholds ? start : nearest(thresholds);
    place(".start", start);
    showStop();
  }

  slider.addEventListener("input", () => moveTo(slider.valueAsNumber));
  menu.addEventListener("change", showModel);
  reset.addEventListener("click", () => moveTo(models[menu.selectedIndex].start));
  for (const button of all("[data-stop]")) button.addEventListener("click", () => moveTo(Number(button.dataset.stop)));
  showModel();
  section.classList.add("ready");
})();
