//! Mods in scratch folders, and the binary run among them.

use std::path::Path;

use duskwalk::content::write_atomically;
use tempfile::TempDir;

pub fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(path, text)| write_atomically(&folder.path().join(path), text).unwrap());
    folder
}

/// The exit status, standard output and standard error of the binary, run in this folder.
pub fn run(folder: &Path, arguments: &str) -> (i32, String, String) {
    let output = super::duskwalk(folder).current_dir(folder).args(arguments.split(' ')).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, err)
}

/// The fields or variants of a type, which serde lists when it is given an unknown one.
pub fn names<T: serde::de::DeserializeOwned>() -> &'static [&'static str] {
    let listed =
        ["(unknown: 0)", "Unknown"].into_iter().find_map(|text| match ron::from_str::<T>(text).err()?.code {
            ron::Error::NoSuchStructField { expected, .. }
            | ron::Error::NoSuchEnumVariant { expected, .. } => Some(expected),
            _ => None,
        });
    listed.unwrap()
}
