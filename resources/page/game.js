// What was dealt, and what the student chose. A "machine" is a column of the tables, in the challenge's own
// order; a "place" is where this student sees it.

const byId = (id) => document.getElementById(id);
const sum = (values) => values.reduce((total, value) => total + value, 0);

// Null for a wrong word.
function unscrambled(id, word) {
  let state = checksum(word) + 1;
  const bytes = Uint8Array.from(atob(byId(id).textContent), (character) => {
    state = (state * 48271) % 2147483647;
    return character.charCodeAt(0) ^ state % 256;
  });
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return null;
  }
}

const facts = unscrambled("facts", "");
const rounds = facts.payouts.length;
const storageKey = `bandit/${facts.key}`;
let games = []; // of each student who has played in this browser
let game; // the last of them

const played = () => game.choices.length;
const isOver = () => played() === rounds;
const known = () => facts.known[played()]; // how many payouts have arrived
const thisRound = () => Math.min(played(), rounds - 1);
const words = () => facts.themes[game.theme];

function startGame() {
  const lots = [...crypto.getRandomValues(new Uint32Array(2))];
  const id = lots.map((lot) => lot.toString(16).padStart(8, "0")).join("");
  game = { id, order: facts.orders[lots[0] % facts.orders.length], choices: [], theme: "casino", nickname: "", word: "" };
  games.push(game);
  keep();
}

function keep() {
  try {
    localStorage.setItem(storageKey, JSON.stringify(games));
  } catch {
    byId("not-kept").hidden = false;
  }
}

function resume() {
  try {
    games = JSON.parse(localStorage.getItem(storageKey)).filter(isWhole);
  } catch {
    // Nothing is stored, or nothing can be: `keep` says so.
  }
  game = games[games.length - 1];
  if (!game) startGame();
}

function isWhole({ id, order, choices, theme, nickname, word }) {
  const areMachines = [...order, ...choices].every((machine) => machine in facts.letters);
  const fits = new Set(order).size === facts.letters.length && choices.length <= rounds && theme in facts.themes;
  return areMachines && fits && /^[0-9a-f]{16}$/.test(id) && typeof nickname === "string" && typeof word === "string";
}

// What each pull paid. A typed list goes by its own pulls, and every other machine by the round.
function paid() {
  const pulls = facts.letters.map(() => 0);
  return game.choices.map(
    (machine, round) => facts.payouts[facts.listing.includes(machine) ? pulls[machine]++ : round][machine],
  );
}

// Best first, by the payouts that have arrived.
function ranking() {
  const you = { name: "You", total: sum(paid().slice(0, known())), isYou: true };
  const players = [you, ...facts.rivals.map((rival) => ({ ...rival, total: rival.totals[known()] }))];
  const slack = 1e-13 * Math.max(...players.map((player) => Math.abs(player.total)));
  for (const player of players) player.rank = 1 + players.filter((other) => other.total > player.total + slack).length;
  return players.sort((one, other) => one.rank - other.rank);
}

function lineOf(each) {
  const nickname = tidyNickname(each.nickname) || `Student ${games.indexOf(each) + 1}`;
  return lineFor(facts.key, nickname, each.id, Math.min(games.indexOf(each), facts.mostBefore), each.choices);
}
