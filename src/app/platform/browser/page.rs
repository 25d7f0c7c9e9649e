//! Declares what the page's scripts do for the program.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    /// Takes the cover off the canvas, once that has a picture.
    pub fn reveal();

    /// Covers the canvas with the reason why the program cannot go on.
    pub fn fail(reason: &str);

    #[wasm_bindgen(js_name = failForLackOfGpu)]
    pub fn fail_for_lack_of_gpu();

    #[wasm_bindgen(js_name = setTitle)]
    pub fn set_title(title: &str);

    /// Has the event loop take a turn.
    pub fn wake();

    pub fn download(name: &str, bytes: &[u8]);

    /// Has the user pick files, which arrive as if they had been dropped.
    #[wasm_bindgen(js_name = pickFiles)]
    pub fn pick_files();

    pub fn copy(text: &str);

    /// Asks for the clipboard's text, which is then pasted or else opened.
    #[wasm_bindgen(js_name = readClipboard)]
    pub fn read_clipboard(opens: bool);

    /// Gives the left, top, right and bottom of the text field in use, in CSS pixels, or nothing if none is.
    #[wasm_bindgen(js_name = setTextField)]
    pub fn set_text_field(sides: &[f32]);

    #[wasm_bindgen(js_name = userAgent)]
    pub fn user_agent() -> String;

    /// Gives the adapter's maker and architecture, which wgpu does not pass on.
    #[wasm_bindgen(js_name = adapterName)]
    pub async fn adapter_name() -> JsValue;
}

#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    pub fn keep(path: &str, bytes: &[u8]);

    pub fn forget(path: &str);

    /// Says whether there are edits that a reload would lose.
    #[wasm_bindgen(js_name = setWorkAtRisk)]
    pub fn set_work_at_risk(is_at_risk: bool);
}
