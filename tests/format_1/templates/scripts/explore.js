// The threshold slider. Every figure arrives written out for each stop, so nothing is calculated here.
(() => {
  "use strict";
  const section = document.currentScript.closest("section");
  const all = (selector) => [...section.querySelectorAll(selector)];
  const models = all('script[type="application/json"]').map((script) => JSON.parse(script.textContent));
  const [menu, slider, reset] = ["select", "input", "button"].map((tag) => section.querySelector(tag));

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

  function showModel() {
    const { figures, start } = models[menu.selectedIndex];
    for (const element of all("[data-model]")) {
      element.toggleAttribute("hidden", Number(element.dataset.model) !== menu.selectedIndex);
    }
    slider.max = figures.threshold.length - 1;
    slider.value = start;
    place(".start", start);
    showStop();
  }

  slider.addEventListener("input", showStop);
  menu.addEventListener("change", showModel);
  reset.addEventListener("click", showModel);
  showModel();
  section.classList.add("ready");
})();
