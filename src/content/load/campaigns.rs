//! Reads the campaigns, their own rules and the maps that they play.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Defined, Loader, Origin, Scrutiny, stem};
use crate::content::files::{nearest, qualified};
use crate::content::{
    Campaign, Catalog, Content, ContentFile, Floors, Id, Rules, Severity, Source, Text, like, playability,
};

/// The rules of a campaign that has its own, and the text that sets them.
pub type OwnRules = BTreeMap<Id, (Rules, Arc<str>)>;

impl Loader<'_> {
    /// `rules` is the text of the rules that hold outside any campaign.
    pub(super) fn campaigns(&mut self, floors: &Floors, rules: &str) -> (Defined<Campaign>, OwnRules) {
        let written = self.files_in("campaigns").into_iter().map(|file| {
            let (path, source) = &self.files[file];
            let id = Id::new(&qualified(stem(path).as_str(), &source.scope.names));
            (Origin { file, span: source.whole() }, Some(id))
        });
        let (written, mut texts) = (written.collect::<Vec<_>>(), BTreeMap::new());
        let ids: BTreeMap<_, _> = written.iter().cloned().collect();
        let mut defined = Defined { catalog: Catalog::default(), origins: Vec::new() };
        for (origin, mut campaign) in
            self.inherited::<Campaign>(written, "campaigns", &["name", "teaches"], &mut texts)
        {
            campaign.id = ids[&origin].clone().unwrap_or_default();
            if campaign.name.as_str().is_empty() {
                campaign.name = Text::new(campaign.id.as_str());
            }
            for stage in &mut campaign.stages {
                stage.pool = (0..floors.len())
                    .filter(|&index| stage.floor.as_ref().is_some_and(|name| floors[index].answers_to(name)))
                    .collect();
            }
            self.define(&mut defined, origin, campaign);
        }
        let mut own_rules = OwnRules::new();
        for (origin, campaign) in defined.iter() {
            let Some(own) = texts.get(&campaign.id).and_then(|text| like::field(text, "rules")) else {
                continue;
            };
            let span = self.reader(origin).outline().site(origin.span, "rules");
            let changed = self.changed_rules(Origin { span, ..origin }, rules, own);
            own_rules.extend(changed.map(|(rules, _)| (campaign.id.clone(), (rules, own.into()))));
        }
        (defined, own_rules)
    }

    /// Reads the maps that the campaigns play.
    pub(super) fn maps(&mut self, content: &mut Content, campaigns: &Defined<Campaign>) {
        let files: BTreeMap<Id, &Source> = self
            .files_in("maps")
            .into_iter()
            .map(|file| (stem(&self.files[file].0), &self.files[file].1))
            .collect();
        let has_map = |map: &Id| {
            let meant = || nearest(map.as_str(), files.keys().map(Id::as_str)).unwrap_or_default();
            let advice = || format!("did you mean \"{}\"? It is a file in `maps`, without `.ron`", meant());
            files.get(map).map(drop).ok_or_else(advice)
        };
        for (origin, campaign) in campaigns.iter() {
            campaign.check(has_map, origin.span, self.reader(origin));
        }
        if !self.is_whole() {
            return;
        }
        content.maps =
            files.iter().filter_map(|(id, source)| Some((id.clone(), source.map(content).ok()?))).collect();
        // What a mod does to a shipped map is for `check` to warn of.
        let is_judged = |source: &Source| self.scrutiny == Scrutiny::Review && !source.scope.is_shipped();
        let doubtful =
            files.iter().filter(|(id, source)| is_judged(source) || !content.maps.contains_key(id));
        let found = doubtful.map(|(_, source)| {
            source
                .review_map(
                    content,
                    |map| if is_judged(source) { playability(map, content) } else { Vec::new() },
                )
                .1
        });
        for found in found.collect::<Vec<_>>() {
            self.map_mistakes
                .append(found.iter().filter(|it| it.severity == Severity::Error).cloned().collect());
        }
    }
}

impl Content {
    /// The content as a campaign is played with it: under the campaign's own rules, if it has any.
    pub fn for_campaign(self: &Arc<Self>, id: Option<&Id>) -> Arc<Self> {
        let Some((rules, text)) = self.own_rules.get(&self.campaign(id).id) else { return self.clone() };
        let mut content = Self { rules: rules.clone(), ..Self::clone(self) };
        // A save builds its content again from these.
        content.sources.push(ContentFile {
            path: "rules.ron".to_owned(),
            text: text.clone(),
            scope: Arc::default(),
        });
        Arc::new(content)
    }
}
