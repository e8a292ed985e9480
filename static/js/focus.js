// Android ignores preventScroll, so the page is put back where it was.
const focus = HTMLElement.prototype.focus;

HTMLElement.prototype.focus = function (options) {
  const [left, top] = [scrollX, scrollY];
  focus.call(this, options);
  if (options?.preventScroll && (scrollX !== left || scrollY !== top)) scrollTo(left, top);
};
