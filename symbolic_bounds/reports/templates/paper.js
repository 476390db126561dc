// The browser opens and closes a mark's panel. This shows which mark is open, and makes a link to a mark open it.
const markOf = (panel) => document.getElementById(panel.id.replace("about", "mark"));

for (const panel of document.querySelectorAll(".about")) {
  panel.addEventListener("toggle", ({ newState }) => {
    const mark = markOf(panel);
    mark.classList.toggle("chosen", newState === "open");
    const [at, cover] = [mark.getBoundingClientRect(), panel.getBoundingClientRect()];
    if (newState === "open" && at.bottom > cover.top && at.right > cover.left) scrollBy(0, at.bottom - cover.top + 48);
  });
}

function open(hash) {
  const mark = /^#mark-\d+$/.test(hash) && document.querySelector(hash);
  if (!mark) return false;
  mark.scrollIntoView({ block: "center" });
  mark.focus();
  if (!mark.popoverTargetElement.matches(":popover-open")) mark.click();
  return true;
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (link && open(link.hash)) event.preventDefault();
});
addEventListener("load", () => open(location.hash));

// What scrolls sideways must be within the keyboard's reach.
for (const box of document.querySelectorAll("article :is(.equation, p)")) {
  if (box.scrollWidth > box.clientWidth + 1) box.tabIndex = 0;
}
