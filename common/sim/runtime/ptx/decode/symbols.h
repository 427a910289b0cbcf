// The program's modules, linked: what their names stand for, and where their lines are.
#pragma once

#include <deque>

#include "ptx/run/code.h"
#include "ptx/syntax/module.h"

namespace warpbook::detail::ptx {

// `text` must last as long as the program. Throws BadPtx.
const Module& load_module(std::string_view text);
const std::deque<Module>& all_modules();

// Each gives the definition, in whichever module it is. Failing that, the declaration, or null.
const Function* find_function(const Module& from, std::string_view name);
const Declaration* find_variable(const Module& from, std::string_view name);

// For a variable in global or constant memory. It is made when first asked for.
Buffer& buffer_of(const Module& from, const Declaration& variable);

Wide function_address(const Function& function);
const Function* function_at(Wide address);  // null if there is none

// Also tells the tool which line the site's address stands for.
// A statement's load and its store are told apart by `instruction`.
Site site_at(const Module& module, unsigned source_line, std::string_view instruction = {});

// As the source spells it, with no scope, template arguments or parameters.
const char* plain_name(std::string_view mangled);

}  // namespace warpbook::detail::ptx
