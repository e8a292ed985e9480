// What has been typed or chosen in a tool's controls, and not yet sent.
const controls = () => document.querySelector("form[data-controls]");

function isChanged(field) {
  if (field.options) return field.selectedIndex !== Math.max(0, [...field.options].findIndex((each) => each.defaultSelected));
  if (field.matches("button, fieldset")) return false;
  return field.type === "checkbox" ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
}

export function unsentFields() {
  return [...(controls()?.elements ?? [])].filter((field) => field.name && field.type !== "file" && isChanged(field));
}

// Play or Roll would carry on with the old settings, so the press sends the new ones. Returns whether it did.
export function sendInsteadOf(press) {
  if (!unsentFields().length) return false;
  press.preventDefault();
  press.stopPropagation();
  controls().requestSubmit();
  return true;
}
