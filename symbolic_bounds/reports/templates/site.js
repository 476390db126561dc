"use strict";
// Without this script every page still reads, with all its steps shown.

const all = (selector, within = document) => [...within.querySelectorAll(selector)];

function walkThrough(proof) {
  const controls = proof.querySelector(".controls");
  const steps = all(".step", proof);
  const buttons = Object.fromEntries(all("button", controls).map((button) => [button.dataset.move, button]));
  let shown = 0;

  function highlight(step) {
    all(".current, .before", proof).forEach((line) => line.classList.remove("current", "before"));
    step?.classList.add("current");
    if (step?.previousElementSibling?.matches(".step, .start")) step.previousElementSibling.classList.add("before");
  }

  function reveal(count) {
    shown = Math.max(0, Math.min(count, steps.length));
    steps.forEach((step, place) => (step.hidden = place >= shown));
    all(".chain", proof).forEach((chain, place) => (chain.hidden = place > 0 && chain.querySelector(".step").hidden));
    highlight(steps[shown - 1]);
    // aria-disabled rather than disabled, so that the keyboard's focus stays on the button.
    buttons.back.ariaDisabled = shown === 0;
    buttons.next.ariaDisabled = buttons.all.ariaDisabled = shown === steps.length;
    controls.querySelector("[role=status]").textContent = `${shown} of ${steps.length}`;
  }

  function move(by) {
    reveal(shown + by);
    steps[shown - 1]?.scrollIntoView({ block: "nearest" });
  }

  function follow() {
    const place = steps.findIndex((step) => step.id && `#${step.id}` === location.hash);
    if (place < 0) return;
    reveal(Math.max(shown, place + 1));
    highlight(steps[place]);
    steps[place].scrollIntoView();
  }

  buttons.back.addEventListener("click", () => move(-1));
  buttons.next.addEventListener("click", () => move(1));
  buttons.all.addEventListener("click", () => reveal(steps.length));
  for (const step of steps) {
    step.addEventListener("click", () => highlight(step));
    step.addEventListener("focusin", () => highlight(step));
  }
  addEventListener("keydown", (event) => {
    const by = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    const isTaken = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey || event.target.matches("input, .math");
    if (by && !isTaken) move(by);
  });
  addEventListener("hashchange", follow);
  controls.hidden = false;
  reveal(0);
  follow();
}

function explore(example) {
  const rows = all("tr", example);
  const sliders = all("input", example);

  // Bars are to scale within one display, and the part that a step adds has its own colour.
  function draw({ texts, sizes }) {
    const starts = rows.flatMap((row, place) => (row.matches(".first") ? [place] : []));
    rows.forEach((row, place) => {
      const group = sizes.slice(starts.findLast((start) => start <= place), starts.find((start) => start > place));
      const known = group.filter((size) => size !== null);
      const low = Math.min(0, ...known);
      const length = (at) => (sizes[at] === null ? 0 : (sizes[at] - low) / (Math.max(0, ...known) - low || 1));
      const loses = !row.matches(".first") && sizes[place - 1] !== null && length(place) > length(place - 1) + 1e-9;
      row.querySelector(".number").textContent = texts[place];
      row.querySelector(".bar span").style.width = `${100 * length(place)}%`;
      row.classList.toggle("loses", loses);
      if (loses) row.style.setProperty("--kept", `${(100 * length(place - 1)) / length(place)}%`);
    });
  }

  function label(slider) {
    const frame = JSON.parse(slider.dataset.frames)[slider.value];
    all("output", slider.parentElement).forEach((output, place) => (output.value = frame.at[place]));
    slider.ariaValueText = frame.at[0];
    return frame;
  }

  for (const slider of sliders) {
    slider.parentElement.hidden = false;
    label(slider);
    slider.addEventListener("input", () => {
      for (const other of sliders.filter((other) => other !== slider)) {
        other.value = other.defaultValue;
        label(other);
      }
      draw(label(slider));
    });
  }
  draw(JSON.parse(example.dataset.frame));
}

function ask(form) {
  const helps = all(".help", form);
  const status = form.querySelector("[role=status]");
  const button = form.querySelector("[data-help]");

  function show(help) {
    if (help) Object.assign(help, { hidden: false, open: true });
    const waiting = helps.filter((other) => other.hidden);
    button.textContent = waiting.length > 1 ? "Hint" : "Show the answer";
    button.ariaDisabled = !helps.at(-1).hidden;
  }

  helps.forEach((help) => (help.hidden = true));
  form.querySelector(".actions").hidden = false;
  button.addEventListener("click", () => helps.at(-1).hidden && show(helps.find((help) => help.hidden)));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const isRight = form.elements.choice.value === form.dataset.correct;
    status.textContent = isRight ? "Right." : "Not that one. Try again, or take a hint.";
    status.className = isRight ? "right" : "wrong";
    if (isRight) show(helps.at(-1));
  });
}

all(".proof:has(.controls)").forEach(walkThrough);
all(".example").forEach(explore);
all(".exercise").forEach(ask);
