// What the student can do.

const LAST_LOOK_MILLISECONDS = 900;

function pull(place, tenTimes) {
  if (isOver()) return;
  const before = known();
  const times = Math.min(tenTimes && !facts.contexts ? 10 : 1, rounds - played());
  game.choices.push(...Array(times).fill(game.order[place]));
  keep();
  showBoard();
  tellNews(place, before);
  byId("hand-in").hidden = true;
  if (!isOver()) return;
  setTimeout(() => {
    showScreen();
    byId("outcome").focus();
  }, LAST_LOOK_MILLISECONDS);
}

function showGame() {
  buildMachines();
  showBoard();
  byId("message").textContent = played() ? `Welcome back. Your game goes on from round ${played() + 1}.` : words().goal;
  showScreen();
}

// Enter in a form clicks its button. A course site's frame may forbid submitting, so it never gets that far.
function onSubmit(button, act) {
  byId(button).onclick = (event) => {
    event.preventDefault();
    act();
  };
}

onSubmit("copy", copyLine);
onSubmit("unlock", unlock);
byId("ten").onclick = () => pull(game.order.indexOf(game.choices[played() - 1]), true);
byId("theme").onchange = () => {
  game.theme = byId("theme").value;
  keep();
  showGame();
};
byId("nickname").oninput = () => {
  game.nickname = byId("nickname").value;
  keep();
  showLine();
};
byId("hand-in-early").onclick = () => {
  showHandIn();
  byId("nickname").focus();
};
byId("next-student").onclick = () => {
  if (played()) startGame();
  byId("shared").open = false;
  showGame();
  byId("machines").firstChild.focus();
};
document.onkeydown = (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (event.target.matches("input, textarea, select")) return;
  const isDigit = /^\d$/.test(event.key);
  const place = isDigit ? (Number(event.key) + 9) % 10 : facts.letters.indexOf(event.key.toUpperCase());
  if (place in facts.letters) pull(place, event.shiftKey && !isDigit); // some keyboards need Shift for a digit
};
// Another tab may have played on, or this one may come back from the browser's history.
window.onstorage = window.onpageshow = (event) => {
  if (event.key !== storageKey && !event.persisted) return;
  resume();
  showGame();
};

byId("theme").append(...Object.entries(facts.themes).map(([key, { title }]) => new Option(title, key)));
byId("habits").append(...facts.rivals.flatMap(({ name, habit }) => [element("dt", "", name), element("dd", "", habit)]));
byId("habits").parentElement.hidden = !facts.rivals.length;
byId("own-letters").hidden = facts.orders.length === 1;
resume();
showGame();
byId("no-script").remove();
byId("app").hidden = false;
