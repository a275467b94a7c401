//! Reading and printing fractions. Rust's routines for it would be a tenth of the embed, so in a browser
//! JavaScript's are used. Both round correctly, so they agree.

/// The number that decimal text spells.
pub fn parse(text: &str) -> Option<f64> {
    if text.is_empty() || !text.bytes().all(|symbol| b"0123456789+-.eE".contains(&symbol)) {
        return None;
    }
    #[cfg(target_arch = "wasm32")]
    return Some(wasm_bindgen::JsValue::from(text).unchecked_into_f64()).filter(|number| !number.is_nan());
    #[cfg(not(target_arch = "wasm32"))]
    text.parse().ok()
}

/// The shortest text that reads back as the number.
pub fn text(number: f64) -> String {
    #[cfg(target_arch = "wasm32")]
    return js_sys::Number::from(number).to_string_with_radix(10).map(String::from).unwrap_or_default();
    #[cfg(not(target_arch = "wasm32"))]
    number.to_string()
}
