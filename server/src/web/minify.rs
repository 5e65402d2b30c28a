//! Comments and spacing are for those who work on the source, and are nearly a third of a page's weight.

use oxc_allocator::Allocator;
use oxc_codegen::{Codegen, CodegenOptions};
use oxc_parser::Parser;
use oxc_span::SourceType;

/// None for a script that is no module, since that must run in old browsers and the result may not.
pub fn module(source: &str) -> Option<String> {
    let allocator = Allocator::default();
    let parsed = Parser::new(&allocator, source, SourceType::mjs()).parse();
    let is_module = parsed.diagnostics.is_empty() && parsed.module_record.has_module_syntax;
    is_module.then(|| Codegen::new().with_options(CodegenOptions::minify()).build(&parsed.program).code)
}
