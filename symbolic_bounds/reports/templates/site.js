"use strict";
// Without this script every page still reads, with all its steps shown.

const all = (selector, within = document) => [...within.querySelectorAll(selector)];

// The reader's place lives in the history entry, so it survives Reload and Back, and a fresh visit starts afresh.
const recalled = (name) => history.state?.[name];
const remember = (name, value) => history.replaceState({ ...history.state, [name]: value }, "");

function keepOpenPanels() {
  const panels = all("details");
  recalled("open")?.forEach((isOpen, place) => panels[place]?.toggleAttribute("open", isOpen));
  addEventListener("toggle", () => remember("open", panels.map((panel) => panel.open)), true);
}

function walkThrough(proof) {
  const controls = proof.querySelector(".controls");
  const steps = all(".step", proof);
  const buttons = Object.fromEntries(all("button", controls).map((button) => [button.dataset.move, button]));
  let shown = 0;

  function highlight(step) {
    all(".current, .before", proof).forEach((line) => line.classList.remove("current", "before"));
    step?.classList.add("current");
    if (step?.previousElementSibling?.matches(".step, .start")) step.previousElementSibling.classList.add("before");
    remember("proof", { shown, current: steps.indexOf(step) });
  }

  function reveal(count, current) {
    shown = Math.max(0, Math.min(count, steps.length));
    steps.forEach((step, place) => (step.hidden = place >= shown));
    all(".chain", proof).forEach((chain, place) => (chain.hidden = place > 0 && chain.querySelector(".step").hidden));
    highlight(steps[current ?? shown - 1]);
    // aria-disabled rather than disabled, so that the keyboard's focus stays on the button.
    buttons.back.ariaDisabled = shown === 0;
    buttons.next.ariaDisabled = buttons.all.ariaDisabled = shown === steps.length;
    controls.querySelector("[role=status]").textContent = `${shown} of ${steps.length}`;
  }

  function move(by) {
    reveal(shown + by);
    steps[shown - 1]?.scrollIntoView({ block: "nearest" });
  }

  function arrive() {
    const kept = recalled("proof");
    if (kept) return reveal(kept.shown, kept.current);
    const place = steps.findIndex((step) => step.id && `#${step.id}` === location.hash);
    reveal(Math.max(shown, place + 1), place);
    steps[place]?.scrollIntoView();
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
    const isTaken = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey || event.target.matches("input, .math, .scrolls");
    if (by && !isTaken) move(by);
  });
  addEventListener("hashchange", arrive);
  controls.hidden = false;
  arrive();
}

function explore(example, number) {
  const rows = all("tbody tr", example);
  const sliders = all("input", example);

  // Bars are to scale within one chain, and what a step adds or takes away is drawn apart.
  function draw({ texts, sizes }) {
    const starts = rows.flatMap((row, place) => (row.matches(".first") ? [place] : []));
    rows.forEach((row, place) => {
      const group = sizes.slice(starts.findLast((start) => start <= place), starts.find((start) => start > place));
      const known = group.filter((size) => size !== null);
      const low = Math.min(0, ...known);
      const length = (at) => (sizes[at] === null ? 0 : (100 * (sizes[at] - low)) / (Math.max(0, ...known) - low || 1));
      const follows = !row.matches(".first") && sizes[place] !== null && sizes[place - 1] !== null;
      const change = follows ? length(place) - length(place - 1) : 0;
      const [kept, changed] = all(".bar span", row);
      row.querySelector(".number").textContent = texts[place];
      kept.style.width = `${length(place) - Math.max(change, 0)}%`;
      changed.style.width = `${Math.abs(change)}%`;
      changed.className = Math.abs(change) < 1e-7 ? "" : change > 0 ? "added" : "removed";
    });
    for (const kind of ["added", "removed"]) {
      example.querySelector(`.key li:has(.${kind})`).hidden = !example.querySelector(`.bar .${kind}`);
    }
  }

  function label(slider) {
    const frame = JSON.parse(slider.dataset.frames)[slider.value];
    all("output", slider.parentElement).forEach((output, place) => (output.value = frame.at[place]));
    slider.ariaValueText = frame.at[0].replace("= ", "");
    return frame;
  }

  function moveTo(slider, position) {
    for (const each of sliders) {
      each.value = each === slider ? position : each.defaultValue;
      label(each);
    }
    draw(slider ? label(slider) : JSON.parse(example.dataset.frame));
  }

  sliders.forEach((slider, place) => {
    slider.addEventListener("input", () => moveTo(slider, slider.value));
    slider.addEventListener("change", () => remember(`example ${number}`, [place, slider.value]));
  });
  all("[hidden]", example).forEach((part) => (part.hidden = false));
  const [place, position] = recalled(`example ${number}`) ?? [];
  moveTo(sliders[place], position);
}

function ask(form, number) {
  const [hints, answer] = [all(".hint", form), form.querySelector(".answer")];
  const [hintButton, answerButton] = ["hint", "answer"].map((name) => form.querySelector(`[data-show=${name}]`));
  const status = form.querySelector("[role=status]");
  const state = recalled(`exercise ${number}`) ?? { hints: 0, isAnswered: false, choice: "", isChecked: false };

  function update(changes) {
    remember(`exercise ${number}`, Object.assign(state, changes));
    const isRight = state.choice === form.dataset.correct;
    const show = (help, isShown) => help.hidden === isShown && Object.assign(help, { hidden: !isShown, open: isShown });
    hints.forEach((hint, place) => show(hint, place < state.hints));
    show(answer, state.isAnswered);
    hintButton.ariaDisabled = state.hints >= hints.length;
    answerButton.ariaDisabled = state.isAnswered;
    status.textContent = !state.isChecked ? "" : isRight ? "Right." : "Not that one. Try again, or take a hint.";
    status.className = isRight ? "right" : "wrong";
  }

  // The second click of a double click would spend another hint.
  hintButton.addEventListener("click", (event) => event.detail < 2 && update({ hints: state.hints + 1 }));
  answerButton.addEventListener("click", () => update({ isAnswered: true }));
  form.addEventListener("change", () => update({ choice: form.elements.choice.value, isChecked: false }));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    update({ isChecked: true, isAnswered: state.isAnswered || state.choice === form.dataset.correct });
  });
  form.querySelector(".actions").hidden = false;
  form.elements.choice.value = state.choice;
  update({});
}

// A formula or table that is wider than the screen scrolls, and the keyboard must be able to scroll it too.
function reachWideParts() {
  const observer = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      const scrolls = target.scrollWidth > target.clientWidth + 1;
      target.classList.toggle("scrolls", scrolls);
      if (scrolls) target.tabIndex = 0;
      else target.removeAttribute("tabindex");
    }
  });
  all(".math, p:has(math), dd li, figure").forEach((part) => observer.observe(part));
}

keepOpenPanels();
all(".proof:has(.controls)").forEach(walkThrough);
all(".example").forEach(explore);
all(".exercise").forEach(ask);
reachWideParts();
