//! Declares a type on disk together with its conversions, which name every field and variant of the
//! engine's type. If the engine renames one, keep the old name on disk with `#[serde(rename = "...")]`.

/// A struct. The `optional` fields are left out of files while they have their default value.
macro_rules! record {
    ($(#[$outer:meta])* $name:ident = $engine:ty {
        $($(#[$note:meta])* $field:ident: $form:ty),* $(,)?
    } $(optional {
        $($(#[$extra_note:meta])* $extra:ident: $extra_form:ty),* $(,)?
    })?) => {
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        $(#[$outer])*
        pub struct $name {
            $($(#[$note])* $field: $form,)*
            $($(
                $(#[$extra_note])*
                #[serde(default, skip_serializing_if = "super::is_default")]
                $extra: $extra_form,
            )*)?
        }

        impl Stores<$engine> for $name {
            fn store(value: &$engine, content: &Content) -> Self {
                type Engine = $engine;
                let Engine { $($field,)* $($($extra,)*)? } = value;
                Self {
                    $($field: Stores::store($field, content),)*
                    $($($extra: Stores::store($extra, content),)*)?
                }
            }

            fn restore(&self, setting: Setting) -> Result<$engine, Flaw> {
                type Engine = $engine;
                Ok(Engine {
                    $($field: field(stringify!($field), &self.$field, setting)?,)*
                    $($($extra: field(stringify!($extra), &self.$extra, setting)?,)*)?
                })
            }
        }
    };
}

/// An enum. The value in a tuple variant is given a name, which is not stored.
macro_rules! choice {
    ($name:ident = $engine:ty {$(
        $(#[$note:meta])* $variant:ident $(($only:ident: $only_form:ty))? $({ $($field:ident: $form:ty),* })?
    ),* $(,)?}) => {
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub enum $name {
            $($(#[$note])* $variant $(($only_form))? $({ $($field: $form),* })?,)*
        }

        // Variants that hold nothing need no content and no setting.
        #[allow(unused_variables)]
        impl Stores<$engine> for $name {
            fn store(value: &$engine, content: &Content) -> Self {
                type Engine = $engine;
                match value {$(
                    Engine::$variant $(($only))? $({ $($field),* })? => Self::$variant
                        $((Stores::store($only, content)))?
                        $({ $($field: Stores::store($field, content)),* })?,
                )*}
            }

            fn restore(&self, setting: Setting) -> Result<$engine, Flaw> {
                type Engine = $engine;
                Ok(match self {$(
                    Self::$variant $(($only))? $({ $($field),* })? => Engine::$variant
                        $(($only.restore(setting)?))?
                        $({ $($field: field(stringify!($field), $field, setting)?),* })?,
                )*})
            }
        }
    };
}
