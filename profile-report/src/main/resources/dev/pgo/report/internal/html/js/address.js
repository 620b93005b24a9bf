// The view lives in the address after "#", so that Back, reload and a copied link all give the same one.
// Controls only change the address, and the parts of the page follow it.

const viewWatchers = [];

// Browsers refuse an address that changes many times a second, so a gesture's latest one waits here for a moment.
const ADDRESS_DELAY = 350;
let unwrittenAddress = null;

const viewParameters = () => new URLSearchParams((unwrittenAddress ?? location.hash).slice(1));

/** Returns a key's value, which is empty where the view is the usual one. */
const viewed = (key) => viewParameters().get(key) ?? "";
const viewedList = (key) => viewParameters().getAll(key);

/** Calls show now, and again whenever one of the keys changes. */
function watchView(keys, show) {
  let shown;
  function check() {
    const wanted = JSON.stringify(keys.map(viewedList));
    if (wanted === shown) return;
    shown = wanted;
    show();
  }
  viewWatchers.push(check);
  check();
}

/** Returns the address of the present view with some changes. A value is a text or a list; an empty one goes. */
function addressWith(changes) {
  const parameters = viewParameters();
  for (const [key, values] of Object.entries(changes)) {
    parameters.delete(key);
    for (const value of [values].flat()) if (value) parameters.append(key, value);
  }
  return `#${parameters}`;
}

function writeAddress() {
  if (unwrittenAddress) history.replaceState(history.state, "", unwrittenAddress);
  unwrittenAddress = null;
}

/** Changes the view. Changes of one gesture in a row, such as the letters of a search, are one step for Back. */
function changeView(changes, gesture) {
  const address = addressWith(changes);
  if (address === addressWith({})) return;
  if (gesture && history.state?.gesture === gesture) {
    if (!unwrittenAddress) setTimeout(writeAddress, ADDRESS_DELAY);
    unwrittenAddress = address;
  } else {
    writeAddress();
    history.pushState({ gesture }, "", address);
  }
  viewWatchers.forEach((check) => check());
}

/** Follows Back and Forward, and takes the reader of a link to the section that it was made in. */
function startAddress() {
  const arrive = () => byId(viewed("at") || null)?.scrollIntoView();
  addEventListener("popstate", (event) => {
    unwrittenAddress = null;
    viewWatchers.forEach((check) => check());
    if (!event.state) arrive();
  });
  if (!history.state) arrive();
}
