// The code editor.
import * as cm from "codemirror";

// Left to itself, Chrome gives the new text the old text's colour as an inline style, which the page's policy refuses.
function typeOverSelection({ inputType, data }, view) {
  if (inputType !== "insertText" || !data || view.state.selection.main.empty) return false;
  view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
  return true;
}

export function makeEditor(parent, { code, nonce, onChange, onCheck }) {
  const view = new cm.EditorView({
    parent,
    doc: code,
    extensions: [
      cm.pythonLanguage,
      cm.syntaxHighlighting(cm.classHighlighter),
      cm.indentUnit.of("    "),
      cm.indentOnInput(),
      cm.bracketMatching(),
      cm.lineNumbers(),
      cm.highlightActiveLine(),
      cm.history(),
      cm.keymap.of([
        { key: "Mod-Enter", run: () => (onCheck(), true) },
        { key: "Tab", run: cm.indentMore, shift: cm.indentLess },
        ...cm.defaultKeymap,
        ...cm.historyKeymap,
      ]),
      cm.EditorView.domEventHandlers({ beforeinput: typeOverSelection }),
      cm.EditorView.cspNonce.of(nonce),
      cm.EditorView.contentAttributes.of({ "aria-label": "Your Python code", "aria-describedby": "editor-keys", tabindex: "0" }),
      cm.EditorView.updateListener.of(({ docChanged, state }) => docChanged && onChange(state.doc.toString())),
    ],
  });
  const line = (number) => view.state.doc.line(Math.max(1, Math.min(number, view.state.doc.lines)));
  return {
    code: () => view.state.doc.toString(),
    lineText: (number) => line(number).text,
    undo: () => cm.undo(view),
    replace(code) {
      const changes = { from: 0, to: view.state.doc.length, insert: code };
      view.dispatch({ changes, annotations: cm.isolateHistory.of("full") });
    },
    goTo(number) {
      view.dispatch({ selection: { anchor: line(number).to }, scrollIntoView: true });
      view.focus();
    },
  };
}
