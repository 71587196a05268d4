//! A device's answers to a survey.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::domain::error::{Error, Result};
use crate::domain::survey::{Question, QuestionType, Survey};
use crate::domain::text::without_repeats;
use crate::json::problems::Problems;

const LONGEST_TEXT: usize = 2000;

/// For each question id, the answer as the statistics name it. A multiple choice may have several.
pub type Answers = BTreeMap<String, Vec<String>>;

pub fn read(survey: &Survey, sent: &Value) -> Result<Answers> {
    let Some(sent) = sent.as_array().filter(|sent| sent.len() <= survey.questions.len()) else {
        return Err(Error::invalid("data.answers", "Send a list with at most one answer for each question."));
    };
    let mut answers = Answers::new();
    let mut problems = Problems::default();
    for (at, answer) in sent.iter().enumerate() {
        let mut refuse =
            |field: &str, advice: &str| problems.add(format!("data.answers.{at}.{field}"), advice);
        match survey.questions.iter().find(|question| answer["question_id"] == question.id) {
            None => refuse("question_id", "The survey has no such question."),
            Some(question) if answers.contains_key(&question.id) => {
                refuse("question_id", "Answer each question once.")
            }
            Some(question) => match names(question, &answer["value"]) {
                Some(names) => drop(answers.insert(question.id.clone(), names)),
                None => refuse("value", advice(question.r#type)),
            },
        }
    }
    if problems.is_empty() {
        let is_open =
            |question: &&Question| question.required && answers.get(&question.id).is_none_or(Vec::is_empty);
        for question in survey.questions.iter().filter(is_open) {
            problems.add("data.answers", format!("Answer the required question {}.", question.id));
        }
    }
    problems.into_result()?;
    Ok(answers)
}

/// Empty for a question that was passed over, and None for a value that does not fit it.
fn names(question: &Question, value: &Value) -> Option<Vec<String>> {
    let choice = |value: &Value| {
        question.choices.iter().find(|choice| *value == choice.id).map(|choice| choice.id.clone())
    };
    // Adding zero turns -0 into 0, so that the two count together.
    let number = |fits: fn(f64) -> bool| {
        value.as_f64().filter(|number| fits(*number)).map(|number| (number + 0.0).to_string())
    };
    let name = match question.r#type {
        _ if value.is_null() => return Some(Vec::new()),
        QuestionType::MultipleChoice => {
            return value.as_array()?.iter().map(choice).collect::<Option<Vec<_>>>().map(without_repeats);
        }
        QuestionType::SingleChoice => choice(value)?,
        QuestionType::Rating => number(|stars| stars.fract() == 0.0 && (1.0..=5.0).contains(&stars))?,
        QuestionType::Slider => number(|position| (0.0..=10.0).contains(&position))?,
        QuestionType::Number => number(f64::is_finite)?,
        QuestionType::Boolean => value.as_bool()?.to_string(),
        QuestionType::OpenEnded => {
            value.as_str().filter(|text| text.chars().count() <= LONGEST_TEXT)?.trim().into()
        }
    };
    Some(if name.is_empty() { Vec::new() } else { vec![name] })
}

fn advice(kind: QuestionType) -> &'static str {
    match kind {
        QuestionType::SingleChoice => "Send the id of one of the question's choices.",
        QuestionType::MultipleChoice => "Send a list of ids of the question's choices.",
        QuestionType::Rating => "Send a whole number from 1 to 5.",
        QuestionType::Slider => "Send a number from 0 to 10.",
        QuestionType::Number => "Send a number.",
        QuestionType::Boolean => "Send true or false.",
        QuestionType::OpenEnded => "Send text of at most 2,000 characters.",
    }
}
