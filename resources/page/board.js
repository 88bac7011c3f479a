// The machines and the leaderboard. Text only ever goes in as text; markup comes from the app's own pictures.

const RECENT = 10;
const nameOf = (place) => `${words().machine} ${facts.letters[place]}`;
const capital = (text) => text[0].toUpperCase() + text.slice(1);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const shown = (payout, pulls = 1) => words().factor * payout + words().offset * pulls;
const amount = (payout, pulls = 1) => figure(shown(payout, pulls)) + words().unit;

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function fixed(value, most, least = 0) {
  const text = value.toLocaleString(undefined, { maximumFractionDigits: most, minimumFractionDigits: least });
  return text.replace(/^-(?=[0.,]*$)/, "").replace("-", "−");
}

// With three digits at least.
function figure(value, decimals = words().decimals) {
  const forDigits = value ? 2 - Math.floor(Math.log10(Math.abs(value))) : 0;
  return fixed(value, Math.min(Math.max(decimals, forDigits), 12));
}

// Not as a place, which would read as one in the class.
function standing() {
  const players = ranking();
  const { rank } = players.find((player) => player.isYou);
  const beaten = players.filter((player) => player.rank > rank).length;
  return players.length > 1 ? ` You beat ${beaten} of ${counted(players.length - 1, "computer")}.` : "";
}

function buildMachines() {
  const count = game.order.length;
  const stage = byId("stage");
  stage.dataset.theme = game.theme;
  stage.style.setProperty("--sky", `linear-gradient(${words().sky})`);
  const narrow = [1, 2, 3, 2, 3, 3, 4, 4, 3][count - 1] || 4;
  const wide = count <= 5 ? count : Math.min(Math.ceil(count / 2), 10);
  for (const [screen, across] of Object.entries({ narrow, wide })) {
    stage.style.setProperty(`--${screen}`, across);
    stage.style.setProperty(`--${screen}-rows`, Math.ceil(count / across));
  }
  const signs = (facts.isLate ? 52 : 0) + (facts.contexts ? 20 + 20 * facts.contexts.features.length : 0);
  stage.style.setProperty("--signs", `${signs}px`);
  const buttons = game.order.map((_, place) => {
    const button = byId("machine").content.firstElementChild.cloneNode(true);
    button.style.color = facts.colours[place];
    button.querySelector(".still").innerHTML = words().picture;
    button.querySelector(".letter").textContent = facts.letters[place];
    button.onclick = (event) => pull(place, event.shiftKey);
    return button;
  });
  byId("machines").replaceChildren(...buttons);
}

function showWindow(place, text) {
  const label = byId("machines").children[place].querySelector(".window");
  label.textContent = text;
  label.style.fontSize = `${Math.min(31, 165 / text.length)}px`;
}

// Under each is what it has paid in rounds like this one.
function showMachines() {
  const records = game.order.map(() => ({ seen: [], awaited: 0 }));
  paid().forEach((payout, round) => {
    const record = records[game.order.indexOf(game.choices[round])];
    if (facts.groups[round] !== facts.groups[thisRound()]) return;
    if (round < known()) record.seen.push(payout);
    else record.awaited++;
  });
  const recent = records.map(({ seen }) => seen.slice(-RECENT).map((payout) => shown(payout)));
  const [low, high] = [Math.min(0, ...recent.flat()), Math.max(0, ...recent.flat())];
  records.forEach(({ seen, awaited }, place) => {
    const button = byId("machines").children[place];
    const [average, pulls, bars] = button.querySelector(".record").children;
    const untried = awaited ? "Waiting" : "Untried";
    const counts = [seen.length && counted(seen.length, words().pull), awaited && `${awaited} due`];
    average.textContent = seen.length ? `avg ${figure(shown(sum(seen) / seen.length))}` : untried;
    pulls.textContent = counts.filter(Boolean).join(", ");
    for (const label of [average, pulls]) label.style.setProperty("--length", label.textContent.length || 1);
    bars.replaceChildren(...recent[place].map((value) => bar((value - low) / (high - low || 1))));
    showWindow(place, awaited ? "…" : seen.length ? amount(seen[seen.length - 1]) : "?");
    const said = [`${words().verb} ${nameOf(place)}`, average.textContent.replace("avg", "Average"), pulls.textContent];
    button.setAttribute("aria-label", said.filter(Boolean).join(". "));
  });
}

function bar(share) {
  const made = element("i", "");
  made.style.setProperty("--share", share);
  return made;
}

function showSigns() {
  const { contexts } = facts;
  const waiting = played() - known();
  const due = facts.known.findIndex((count) => count > known());
  byId("post").hidden = !facts.isLate || isOver();
  byId("post").textContent =
    (waiting ? `On the way: ${counted(waiting, "result")}.` : "Results come late.") +
    ` The next news is after round ${due}.`;
  byId("context").hidden = !contexts;
  if (!contexts) return;
  const group = facts.groups[thisRound()];
  byId("context").style.setProperty("--context", contexts.colours[group]);
  byId("context-name").textContent = contexts.names[thisRound()];
  byId("context-note").textContent = `Below: what you saw with “${contexts.groups[group]}”.`;
  const features = contexts.features.flatMap((name, at) => {
    const value = contexts.values[thisRound()][at];
    return [element("span", "", name), element("span", "track", bar(value)), element("span", "", fixed(value, 2, 2))];
  });
  byId("features").replaceChildren(...features);
}

function showScores() {
  const players = ranking().map((player) => ({ ...player, score: shown(player.total, known()) }));
  const decimals = players.every(({ score }) => Number.isInteger(score)) ? 0 : Math.max(words().decimals, 2);
  const rows = players.map((player) => {
    const face = element("span", "face");
    face.innerHTML = player.face || "";
    face.ariaHidden = "true";
    const medal = element("span", `medal rank-${known() && player.rank}`, known() ? player.rank : "–");
    const score = element("span", "score", fixed(player.score, decimals, decimals));
    return element("li", player.isYou ? "you" : "", medal, face, element("span", "name", player.name), score);
  });
  byId("scores").replaceChildren(...rows);
  byId("scores-title").textContent = capital(words().winnings) + (words().unit ? " in minutes" : "");
  byId("remark").textContent = `Everyone has exactly the same luck. ${words().remark}`;
}

function showBoard() {
  const last = played() ? ` ${facts.letters[game.order.indexOf(game.choices[played() - 1])]}` : "";
  byId("round").textContent = isOver() ? "Game over" : `Round ${played() + 1} of ${rounds}`;
  Object.assign(byId("progress"), { max: rounds, value: played() });
  Object.assign(byId("theme"), { hidden: played() > 0, value: game.theme });
  Object.assign(byId("ten"), { disabled: !played(), textContent: `${words().verb}${last} ×10` });
  byId("controls").hidden = Boolean(facts.contexts); // each context must be seen before its pull
  showMachines();
  showSigns();
  showScores();
}

// Of the payouts that have arrived since there were `before`.
function tellNews(place, before) {
  const arrived = paid().slice(before, known());
  const told = amount(sum(arrived), arrived.length);
  const payer = game.order.indexOf(game.choices[before]);
  let news = `You chose ${nameOf(place)}. The result is on its way.`;
  if (arrived.length === 1) {
    news = words().result.replace("{name}", capital(nameOf(payer))).replace("{amount}", told);
    if (facts.isLate || facts.contexts) news = `Round ${before + 1}: ${news}`;
    if (!facts.isLate) showWindow(payer, told); // its record may be of the next context already
  } else if (arrived.length) {
    news = `Rounds ${before + 1} to ${known()}: ${told} in all.`;
  }
  byId("message").textContent = news + (arrived.length ? standing() : "");
  const button = byId("machines").children[place];
  button.querySelector(".pop").textContent = facts.isLate ? "" : told;
  button.classList.remove("pulled");
  button.getBoundingClientRect(); // so that the animation starts again
  button.classList.add("pulled");
}
