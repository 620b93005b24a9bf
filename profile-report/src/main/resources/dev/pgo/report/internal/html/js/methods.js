// The page's methods, read from the rows that DiffData.java and ShowData.java write.

/** Returns the methods and what goes with them. A diff has two sides; a single profile has one. */
function readMethods({ methods: rows, details, compared, sampled, scale, causes = [], flag, marksFlagged, omitted }) {
  const ofDiff = ([distance, aligned, cause, flagged]) => ({
    distance,
    aligned,
    cause: distance ? causes[cause] : null,
    flagged,
  });
  const ofProfile = ([cumulative, entries, perOperation]) => ({ cumulative, entries, perOperation });
  const methods = rows.map(([group, owner, label, keys, shares, figures], id) => ({
    id,
    group,
    owner,
    label,
    searchText: `${searchKey(`${group}.${label}`)}\n${keys}`.toLowerCase(),
    shares,
    heat: d3.sum(shares) / shares.length,
    details: details[id],
    ...(compared ? ofDiff : ofProfile)(figures),
  }));
  // Versions of one method's code share its label.
  for (const versions of d3.group(methods, (method) => method.label).values()) {
    versions.forEach((method, i) => (method.address = i ? `${method.label}~${i + 1}` : method.label));
  }
  return { methods, compared, sampled, scale, causes, flag, marksFlagged, omitted };
}

/** Returns a method's name: a button if the page lists it, which is where its id is given. */
function methodLink(page, idOrName) {
  const method = typeof idOrName === "number" && page.methods[idOrName];
  return method ? el("button", { class: "method", "data-method": method.id }, method.label) : el("code", {}, idOrName);
}

/** Spells a text as MethodName.searchKey does, so that Class#m and Class::m find Class.m. */
function searchKey(text) {
  return text.replace(/::|#/g, ".").replaceAll(" ", "");
}

/** Returns a label without its parameters. The brackets of Go's (*Cart).Total are none. */
function withoutParameters(label) {
  return label.replace(/(?<=[^.\s])\((?:[^()]|\([^()]*\))*\)(?=( const)?( \[[^\]]*\])?$)/, "");
}

/** Returns a text of at most so many characters, with its start and its end. */
function withoutMiddle(text, most) {
  return text.length <= most ? text : `${text.slice(0, Math.ceil(most / 2) - 1)}…${text.slice(-Math.floor(most / 2))}`;
}

/** A share is null where the method was not measured. */
function formatShare(share, decimals) {
  return share === null ? "unknown" : formatPercent(share, decimals);
}

function causeChip(cause) {
  return cause ? el("span", { class: "cause", "data-cause": cause.key, title: cause.meaning }, cause.label) : "";
}

function describeShares(shares) {
  const [a, b] = shares.map((share) => formatShare(share));
  return b ? `${a} of A, ${b} of B` : `${a} of all counts`;
}

/** Returns the lines of a method's tooltip. */
function describeMethod(method) {
  const change = method.cause ? [`${method.cause.label}: a gap of ${formatPercent(method.distance)}`] : [];
  return [method.label, method.group, describeShares(method.shares), ...change].filter(Boolean);
}

function usedCauses({ methods, causes }) {
  return causes.filter((cause) => methods.some((method) => method.cause === cause));
}
