//! The libraries' lists as the values of flags, so that the help follows them.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

/// Reads one of the items by its name or an alias, in either letter case.
pub fn one_of<T: Clone + Send + Sync + 'static>(
    items: impl IntoIterator<Item = (T, PossibleValue)>,
) -> impl TypedValueParser<Value = T> {
    let (items, names): (Vec<_>, Vec<_>) = items.into_iter().unzip();
    PossibleValuesParser::new(names.clone()).map(move |text| {
        let place = names.iter().position(|name| name.matches(&text, true));
        items[place.expect("clap has checked the name")].clone()
    })
}
