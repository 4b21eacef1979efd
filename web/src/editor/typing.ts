// In a shadow root, Firefox may put a typed character before the selected text, and leave that text where it is.
// So the editor replaces a selection by itself, in every browser.

import { EditorView } from "@codemirror/view";

export const typingOverSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data: text, isComposing }, view) {
    const { state } = view;
    const { from, to, empty } = state.selection.main;
    if (inputType !== "insertText" || !text || isComposing || empty) return false;

    const replace = () => state.update(state.replaceSelection(text), { userEvent: "input.type", scrollIntoView: true });
    // These handlers may do otherwise: a bracket, for one, goes around the selection.
    const isHandled = state.facet(EditorView.inputHandler).some((handle) => handle(view, from, to, text, replace));
    if (!isHandled) view.dispatch(replace());
    return true;
  },
});
