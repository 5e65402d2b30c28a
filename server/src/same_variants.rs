//! Gives a format its own copy of a plain enum.

/// Declares each enum with serde's traits, and with conversions to and from the enum that follows `for`.
/// If that one gains or renames a variant, this fails to compile rather than change the format.
macro_rules! same_variants {
    ($($(#[$attribute:meta])* pub enum $copy:ident for $original:ty { $($variant:ident),+ })+) => {$(
        #[derive(serde::Serialize, serde::Deserialize)]
        $(#[$attribute])*
        pub enum $copy { $($variant),+ }

        impl From<$original> for $copy {
            fn from(original: $original) -> Self {
                match original { $(<$original>::$variant => Self::$variant),+ }
            }
        }

        impl From<$copy> for $original {
            fn from(copy: $copy) -> Self {
                match copy { $($copy::$variant => Self::$variant),+ }
            }
        }
    )+};
}

pub(crate) use same_variants;
