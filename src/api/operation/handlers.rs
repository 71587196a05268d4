//! Lets a handler be an ordinary function of up to four arguments, which travel as a tuple.

use std::rc::Rc;

use crate::api::arguments::{Argument, Upload};
use crate::api::docs::Docs;
use crate::domain::error::Result;

pub trait Handler<Arguments, R>: Copy + Send + Sync + 'static {
    async fn call(self, arguments: Arguments) -> Result<R>;
}

/// A handler whose first argument is lent to it: a `Reader` or a `Transaction`.
pub trait HandlerOf<Lent, Arguments, R>: Copy + Send + Sync + 'static {
    async fn call(self, lent: &mut Lent, arguments: Arguments) -> Result<R>;
}

macro_rules! handlers_of {
    ($($value:ident: $Type:ident),*) => {
        impl<F, R, $($Type),*> Handler<($($Type,)*), R> for F
        where
            F: AsyncFn($($Type),*) -> Result<R> + Copy + Send + Sync + 'static,
        {
            async fn call(self, ($($value,)*): ($($Type,)*)) -> Result<R> {
                self($($value),*).await
            }
        }

        impl<F, Lent, R, $($Type),*> HandlerOf<Lent, ($($Type,)*), R> for F
        where
            F: AsyncFn(&mut Lent, $($Type),*) -> Result<R> + Copy + Send + Sync + 'static,
        {
            async fn call(self, lent: &mut Lent, ($($value,)*): ($($Type,)*)) -> Result<R> {
                self(lent, $($value),*).await
            }
        }

        impl<S, $($Type: Argument<S>),*> Argument<S> for ($($Type,)*) {
            fn declare(_docs: &mut Docs) {
                $($Type::declare(_docs);)*
            }

            fn upload() -> Option<Upload> {
                None$(.or($Type::upload()))*
            }

            async fn read(_source: &Rc<S>) -> Result<Self> {
                Ok(($($Type::read(_source).await?,)*))
            }
        }
    };
}

handlers_of!();
handlers_of!(a: A);
handlers_of!(a: A, b: B);
handlers_of!(a: A, b: B, c: C);
handlers_of!(a: A, b: B, c: C, d: D);
