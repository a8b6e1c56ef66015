// Addresses.

// query spells parameters for a URL. An array repeats its name; false and nullish values are left out.
export function query(parameters) {
  const pairs = Object.entries(parameters).flatMap(([name, value]) => [value].flat().map((one) => [name, one]));
  return new URLSearchParams(pairs.filter(([, value]) => value != null && value !== false)).toString();
}

// copyLink puts the page's address on the clipboard, and says so on the button.
export async function copyLink(button) {
  try {
    await navigator.clipboard.writeText(location.href);
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy link"), 1500);
  } catch {
    // Browsers keep the clipboard from pages that are neither local nor https.
    prompt("Copy this link:", location.href);
  }
}
