//! Joins the scripts that the first diagram needs into a few files, since each request delays it.

use std::path::Path;

use crate::{Files, Result, STATIC, esbuild};

/// Each script here takes in those after it, and exports all that they did.
const BUNDLES: [(&str, &[&str]); 2] = [
    ("mounted.js", &["assets.js", "attributes.js", "fragment.js", "runtime.js"]),
    ("dom.js", &["address.js", "storage.js", "words.js"]),
];

/// Points a script's imports at the bundles.
pub fn relink(script: &str, assets: &Files) -> String {
    let moved = BUNDLES.iter().flat_map(|(bundle, members)| members.iter().map(move |member| (member, bundle)));
    moved.filter(|(member, _)| !assets.contains_key(**member)).fold(script.to_owned(), |script, (member, bundle)| {
        script.replace(&format!("/{member}\""), &format!("/{bundle}\""))
    })
}

pub fn bundle(assets: &mut Files) -> Result<()> {
    let folder = Path::new(STATIC).join("scripts");
    for (bundle, members) in BUNDLES {
        let own = [&[bundle], members].concat();
        let entry: String = own.iter().map(|name| format!("export * from \"./{name}\";")).collect();
        let others = assets.keys().filter(|name| name.ends_with(".js") && !own.contains(&name.as_str()));
        let mut options: Vec<_> = others.map(|name| format!("--external:./{name}")).collect();
        options.extend(["--bundle", "--format=esm"].map(str::to_owned));
        let Some(joined) = esbuild::run(&folder, &options, entry.as_bytes())? else { return Ok(()) };
        assets.retain(|name, _| !members.contains(&name.as_str()));
        assets.insert(bundle.to_owned(), joined);
    }
    for name in assets.keys().filter(|name| name.ends_with(".js")).cloned().collect::<Vec<_>>() {
        let script = relink(str::from_utf8(&assets[&name])?, assets);
        assets.insert(name, script.into_bytes());
    }
    Ok(())
}
