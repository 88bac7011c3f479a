// Handing in, and the truth once the teacher's word is typed.

function showLine() {
  const hasName = Boolean(tidyNickname(game.nickname));
  Object.assign(byId("line"), { hidden: !hasName, value: hasName ? lineOf(game) : "" });
  byId("copied").textContent = "Your teacher needs this line. It holds your nickname and your choices.";
}

function copyLine() {
  const line = byId("line");
  if (line.hidden) {
    byId("copied").textContent = "Type a nickname first.";
    return byId("nickname").focus();
  }
  line.focus();
  line.setSelectionRange(0, line.value.length);
  // Unlike navigator.clipboard, this also works without https and inside a course site's frame.
  byId("copied").textContent = document.execCommand("copy")
    ? "✓ Copied. Paste it into the form, chat or mail that your teacher named."
    : "Copy the selected line, and paste it into the form, chat or mail that your teacher named.";
}

function showHandIn() {
  const total = `${words().winnings}: ${amount(sum(paid()), played())}.`;
  byId("hand-in").hidden = false;
  byId("outcome").textContent = isOver() ? `Your ${total}${standing()}` : "Hand in an unfinished game";
  byId("nickname").value = game.nickname;
  showLine();
}

// The screen for a game that is over, or for one that is not.
function showScreen() {
  const truth = isOver() && unscrambled("locked", game.word);
  document.body.classList.toggle("over", isOver());
  byId("secret").hidden = byId("hand-in").hidden = !isOver();
  byId("question").textContent = truth ? "The truth" : "Wait for the word";
  byId("word-form").hidden = Boolean(truth);
  byId("truth").replaceChildren(...(truth ? truthOf(truth) : []));
  byId("earlier").replaceChildren(...games.slice(0, -1).map((each) => element("p", "line", lineOf(each))));
  for (const button of byId("machines").children) button.disabled = isOver();
  if (!isOver()) return;
  byId("message").textContent = `Here is what you saw. Which ${words().machine} do you think was the best?`;
  showHandIn();
}

function truthOf(truth) {
  const cost = sum(game.choices.map((machine, round) => (truth.costs[round] || truth.costs[0])[machine]));
  const regret = figure(Math.abs(words().factor * cost)) + words().unit;
  const verdict = `Your regret is ${regret}: what your choices cost, against always taking the best ${words().machine}.`;
  const parts = truth.parts.flatMap((part) => partOfTruth(truth, part));
  return [element("p", "", verdict), ...parts, element("small", "", "These are the true averages. Your neighbours had other letters.")];
}

function partOfTruth(truth, part) {
  const means = part.means.map((mean) => shown(mean));
  const all = truth.parts.flatMap((each) => each.means).map((mean) => shown(mean));
  const [low, high] = [Math.min(0, ...all), Math.max(0, ...all)];
  const rows = game.order.map((machine, place) => {
    const pulls = game.choices.filter((chosen, round) => chosen === machine && truth.partOf[round] === part.place);
    const title = `${capital(nameOf(place))}${part.best[machine] ? " ★ Best" : ""}`;
    const mean = figure(means[machine], truth.decimals[game.theme]) + words().unit;
    const length = bar((means[machine] - low) / (high - low || 1));
    length.style.color = facts.colours[place];
    const cells = [element("b", "", title), element("b", "", mean), length];
    return element("li", part.best[machine] ? "best" : "", ...cells, element("small", "", counted(pulls.length, words().pull)));
  });
  return [...(part.name ? [element("h3", "", part.name)] : []), element("ul", "", ...rows)];
}

function unlock() {
  const word = byId("word").value.normalize("NFKC").toUpperCase().replace(/[^A-Z0-9]/g, "");
  const fits = unscrambled("locked", word);
  byId("wrong-word").textContent = fits ? "" : "That is not it. The word ends in a number of two digits.";
  if (!fits) return;
  game.word = word;
  byId("word").value = "";
  keep();
  showScreen();
  byId("question").focus();
}
