//! The macro that offers functions and classes to JavaScript.

/// Declares exports, under their JavaScript names. In a native build it expands to nothing.
///
/// ```text
/// export! {
///     fn parseSeeds(list: &str) -> Json as "Rust.Seed[]" = parse_seeds(list)?;
/// }
/// export! {
///     class JobTask(JobRun);
///     new(job: Json as "Rust.Job") = from_js::<Job>(job)?.start()?;
///     fn pieces(&self) -> f64 = self.0.pieces() as f64;
/// }
/// ```
///
/// A `?` throws its error. `as` gives a TypeScript type, in which `Rust.Name` is what ts-rs wrote for `Name`, and a
/// result with such a type is converted by serde. Everything in the module `js` is in scope.
macro_rules! export {
    ($(
        $(#[$meta:meta])*
        fn $name:ident($($arg:ident: $type:ty $(as $ts:literal)?),*) -> $result:ty $(as $result_ts:literal)? = $body:expr;
    )*) => {$(
        #[cfg(target_arch = "wasm32")]
        $(#[$meta])*
        const _: () = {
            use $crate::page::js::*;

            #[wasm_bindgen(js_name = $name $(, unchecked_return_type = $result_ts)?)]
            pub fn exported($($(#[wasm_bindgen(unchecked_param_type = $ts)])? $arg: $type),*) -> Reply<$result> {
                export!(@reply $body $(, $result_ts)?)
            }
        };
    )*};
    (
        $(#[$class_meta:meta])*
        class $class:ident($state:ty);
        new($($new_arg:ident: $new_type:ty $(as $new_ts:literal)?),*) = $new:expr;
        $(
            $(#[$meta:meta])*
            fn $name:ident(&$($receiver:ident)+ $(, $arg:ident: $type:ty $(as $ts:literal)?)*)
                -> $result:ty $(as $result_ts:literal)? = $body:expr;
        )*
    ) => {
        #[cfg(target_arch = "wasm32")]
        #[allow(non_snake_case, reason = "these are JavaScript names")]
        const _: () = {
            use $crate::page::js::*;

            $(#[$class_meta])*
            #[wasm_bindgen]
            pub struct $class($state);

            #[wasm_bindgen]
            impl $class {
                #[wasm_bindgen(constructor)]
                pub fn new($($(#[wasm_bindgen(unchecked_param_type = $new_ts)])? $new_arg: $new_type),*) -> Reply<Self> {
                    export!(@reply $new).map(Self)
                }
            }

            $(
                $(#[$meta])*
                #[wasm_bindgen]
                impl $class {
                    $(#[wasm_bindgen(unchecked_return_type = $result_ts)])?
                    pub fn $name(
                        &$($receiver)+ $(, $(#[wasm_bindgen(unchecked_param_type = $ts)])? $arg: $type)*
                    ) -> Reply<$result> {
                        export!(@reply $body $(, $result_ts)?)
                    }
                }
            )*
        };
    };
    (@reply $value:expr, $typescript:literal) => { to_js(&$value) };
    (@reply $value:expr) => {{
        #[allow(clippy::let_unit_value, reason = "some exports return nothing")]
        let value = $value;
        Ok(value)
    }};
}
