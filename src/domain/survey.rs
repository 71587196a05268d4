use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::named::named_enum;
use crate::json::input::MOST_LISTED;
use crate::json::problems::Problems;

named_enum! {
    #[derive(Default)]
    QuestionType {
        #[default]
        OpenEnded = "open_ended",
        SingleChoice = "single_choice",
        MultipleChoice = "multiple_choice",
        Rating = "rating",
        Boolean = "boolean",
        Number = "number",
        Slider = "slider",
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Survey {
    pub questions: Vec<Question>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Question {
    pub id: String,
    pub text: String,
    pub r#type: QuestionType,
    pub required: bool,
    pub choices: Vec<Choice>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Choice {
    pub id: String,
    pub text: String,
}

#[derive(Deserialize, ToSchema)]
#[schema(example = json!({"questions": [{"text": "How was your visit?", "type": "rating"}]}))]
pub struct SurveyInput {
    #[serde(default)]
    #[schema(required, min_items = 1, max_items = 50)]
    questions: Vec<QuestionInput>,
}

#[derive(Deserialize, ToSchema)]
pub struct QuestionInput {
    /// Generated if absent.
    #[schema(min_length = 1, max_length = 255)]
    id: Option<String>,
    #[serde(default)]
    #[schema(required, min_length = 1, max_length = 2000)]
    text: String,
    #[schema(value_type = QuestionType, required)]
    r#type: Option<QuestionType>,
    /// Default false.
    required: Option<bool>,
    /// 2 to 50 for `single_choice` and `multiple_choice`; none for the other types.
    #[schema(max_items = 50)]
    choices: Option<Vec<ChoiceInput>>,
}

#[derive(Deserialize, ToSchema)]
pub struct ChoiceInput {
    /// Generated if absent.
    #[schema(min_length = 1, max_length = 255)]
    id: Option<String>,
    #[serde(default)]
    #[schema(required, min_length = 1, max_length = 255)]
    text: String,
}

impl SurveyInput {
    /// Gives ids to the questions and choices that have none, and checks the rules that span them.
    pub fn complete(self, problems: &mut Problems) -> Survey {
        let mut ids = HashSet::new();
        let questions = self.questions.into_iter().take(MOST_LISTED).enumerate();
        let questions = questions
            .map(|(at, question)| question.complete(&format!("survey.questions.{at}"), &mut ids, problems));
        Survey { questions: questions.collect() }
    }
}

impl QuestionInput {
    fn complete(self, path: &str, taken: &mut HashSet<String>, problems: &mut Problems) -> Question {
        let choices = self.choices.unwrap_or_default();
        let choices_path = format!("{path}.choices");
        let has_choices =
            matches!(self.r#type, Some(QuestionType::SingleChoice | QuestionType::MultipleChoice));
        match choices.len() {
            0 if problems.has_within(&choices_path) => {}
            0 | 1 if has_choices => problems.add(&choices_path, "Send 2 to 50 choices."),
            1.. if !has_choices && self.r#type.is_some() => {
                problems.add(&choices_path, "This type of question has no choices. Leave them out.");
            }
            _ => {}
        }
        let mut choice_ids = HashSet::new();
        let choices = choices.into_iter().take(MOST_LISTED).enumerate().map(|(at, choice)| Choice {
            id: unique_id(choice.id, &format!("{choices_path}.{at}"), &mut choice_ids, problems),
            text: choice.text,
        });
        Question {
            choices: choices.collect(),
            id: unique_id(self.id, path, taken, problems),
            text: self.text,
            r#type: self.r#type.unwrap_or_default(),
            required: self.required.unwrap_or(false),
        }
    }
}

fn unique_id(
    sent: Option<String>,
    path: &str,
    taken: &mut HashSet<String>,
    problems: &mut Problems,
) -> String {
    let id = sent.unwrap_or_else(|| Uuid::new_v4().to_string());
    if !taken.insert(id.clone()) {
        problems.add(format!("{path}.id"), "This id appears twice in the list. Give each its own.");
    }
    id
}
