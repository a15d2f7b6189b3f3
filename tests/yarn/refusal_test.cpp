#include "base/text.hpp"
#include "formats/files.hpp"
#include "imported.hpp"
#include "support/places.hpp"

#include <gtest/gtest.h>

namespace troupe::testing {
namespace {

struct Reason {
    std::uint32_t line;
    std::string_view words;
};

void expectRefused(const formats::YarnImport& import, Reason reason) {
    EXPECT_TRUE(import.files.empty());
    ASSERT_FALSE(import.diagnostics.empty());
    EXPECT_EQ(import.diagnostics.front().place.line, reason.line);
    for (const Diagnostic& diagnostic : import.diagnostics) {
        EXPECT_NE(diagnostic.message.find(reason.words), std::string::npos) << diagnostic.message;
    }
}

formats::YarnImport importBody(std::string_view body) {
    return importScript(yarnNode("Start", body));
}

TEST(YarnRefusal, EachOfYarnsInvalidFilesIsRefusedForItsOwnReason) {
    TROUPE_NEEDS_CORPUS();
    const std::map<std::string, Reason> reasons = {
        {"Commands-NewlinesNotPermittedInCommands", {3, "no '>>' on its line"}},
        {"Declarations-MustHaveValues", {4, "a value to declare $variable"}},
        {"DuplicateLineTags", {10, "more than one line has the id #line:line1"}},
        {"Enums-CannotBeComparedAcrossTypes", {20, "Food cannot be compared with a case of DayOfWeek"}},
        {"Enums-FunctionsAcceptingStringCannotAcceptNumberEnums", {20, "only enums of strings"}},
        {"Enums-MemberReferenceWithoutTypesMustBeResolvable", {10, "no enum has a case called 'Four'"}},
        {"Enums-MustHaveConstantRawValues", {4, "must be a constant"}},
        {"Enums-MustHaveUniqueCases", {6, "already has a case called 'Orange'"}},
        {"Enums-MustHaveUniqueRawValues", {5, "already has this raw value"}},
        {"Enums-MustNotBeEmpty", {4, "has no cases"}},
        {"Enums-RawValuesCannotBeEnums", {8, "cannot be another enum's case"}},
        {"Enums-RawValuesMustAllBeOfSameType", {5, "all numbers or all strings"}},
        {"Enums-StringRawValuesMustAllBeDefined", {5, "'Orange' needs a raw value"}},
        {"IncorrectIndentation-IndentedLinesFollowingOptionsMustHaveContent", {4, "has no content"}},
        {"Inference-FunctionsAndVarsCannotBeSolelyImplicit", {4, "the type of $a, nor what 'somefunc' returns"}},
        {"Inference-FunctionsCannotChangeType", {9, "returns a number elsewhere"}},
        {"Inference-FunctionsMustHaveSameNumberOfParams", {7, "takes 1 argument, not 2"}},
        {"Inference-MemberReferencesMustBeUnambiguous", {15, ".One is ambiguous"}},
        {"Jumps-ExpressionsMustBeStrings", {5, "jump or detour must be a string"}},
        {"Nodes-MustHaveNodeBody", {1, "has no body"}},
        {"Nodes-MustHaveUniqueNameAcrossNodesAndGroups", {1, "shares its title with the group"}},
        {"Nodes-MustHaveUniqueNames", {5, "more than one node is titled 'Start'"}},
        {"Nodes-MustHaveUniqueSubtitles", {7, "has the subtitle 'SharedSubtitle'"}},
        {"Nodes-NodeGroupsMustAllHaveWhenClauses", {6, "has no 'when' header"}},
        {"Notes-WhenHeadersMustHaveExpressions", {2, "after 'when:'"}},
        {"Operators-AdditionsRequireNumbersOrStrings", {3, "'+' needs numbers or strings"}},
        {"OptionConditions-MustHaveExpressions", {4, "expected a condition"}},
        {"SetStatements-MustHaveValues", {3, "a value to set $x"}},
        {"ShadowLines-MustBeIdenticalToSourceLines", {6, "the same text as its source"}},
        {"ShadowLines-MustHaveValidSourceLine", {4, "no line has that id"}},
        {"ShadowLines-MustNotHaveExpressions", {6, "cannot hold expressions"}},
        {"SmartVariables-MustNotContainLoops", {6, "depends on itself"}},
        {"Variables-CannotBeAssignedConflictingTypes", {6, "$a is a boolean, so it cannot be given a number"}},
        {"Variables-MustBeAbleToInferDefinition", {5, "nothing shows the type of $myVar"}},
    };
    const auto files = formats::filesUnder(corpusFolder() / "yarn-tests/invalid", ".yarn");
    ASSERT_EQ(files.size(), reasons.size());
    for (const std::filesystem::path& file : files) {
        SCOPED_TRACE(file.string());
        expectRefused(importPath(file), reasons.at(file.stem().string()));
    }
}

TEST(YarnRefusal, AMistakeInABodyIsNamedAndPlaced) {
    const std::pair<std::string_view, Reason> mistakes[] = {
        {"<<if true>>\nHi", {3, "has no <<endif>>"}},
        {"<<once>>\nHi\n<<endif>>", {3, "has no <<endonce>>"}},
        {"Hi\n<<endif>>", {4, "no <<if>> to belong to"}},
        {"<<if true>>\n<<else>>\n<<elseif true>>\n<<endif>>", {5, "can follow <<else>>"}},
        {"<<if true>>\n<<else if false>>\n<<endif>>", {4, "one word"}},
        {"-> A\n    <<if true>>\n<<endif>>", {4, "has no <<endif>>"}},
        {"<<if 1>>\n<<endif>>", {3, "a condition must be a boolean"}},
        {"<<if gold > 1>>\n<<endif>>", {3, "the bare word 'gold'"}},
        {"Hi {1 +}", {3, "expected a value"}},
        {"Hi {\"there}", {3, "no closing quote"}},
        {"Hi {1", {3, "expected '}'"}},
        {"{1 + \"a\"}", {3, "cannot be added"}},
        {"{\"a\" < 1}", {3, "must be a number"}},
        {"{dice()}", {3, "takes 1 argument, not 0"}},
        {"{dice(\"six\")}", {3, "'dice' must be a number"}},
        {"{1.2.3}", {3, "not a number"}},
        {"{Food.Pear}", {3, "no enum called 'Food'"}},
        {"Seat #4 is free", {3, "cannot follow a tag"}},
        {"Hi <<jump Start>>", {3, "only <<if>> or <<once>>"}},
        {"Hi #line:a #line:b", {3, "only one #line:"}},
        {"->", {3, "expected text"}},
        {"<<>>", {3, "is empty"}},
        {"<<jump $where>>", {3, "in braces"}},
        {"<<call 1>>", {3, "a function to call"}},
        {"<<set $a to null>>", {3, "no null"}},
        {"<<declare $a = 1>>\n<<declare $a = 2>>", {4, "already declared"}},
        {"<<declare $a = 1 as string>>", {3, "$a is a string"}},
        {"<<declare $a = 1 as Thing>>", {3, "no type called 'Thing'"}},
        {"<<declare $a = 1 + 1>>\n<<set $a = 2>>", {4, "cannot be set"}},
        {"<<declare $a = \"\">>\n<<set $a -= \"\">>", {4, "'-=' needs a number"}},
        {"<<enum A>>\n<<case X>>\nHi", {3, "no <<endenum>>"}},
        {"<<enum A>>\n<<case X>>\n<<endenum>>\n{A.Y}", {6, ".Y is not a case of A"}},
    };
    for (const auto& [body, reason] : mistakes) {
        SCOPED_TRACE(body);
        expectRefused(importBody(body), reason);
    }
}

TEST(YarnRefusal, AMistakeOutsideABodyIsNamedAndPlaced) {
    expectRefused(importScript(""), {0, "no nodes"});
    expectRefused(importScript("Hello there.\nAnd again.\n"), {1, "expected a header"});
    expectRefused(importScript("tags: a\n---\n===\n"), {1, "no title"});
    expectRefused(importScript("title: A\n---\nHi\n"), {1, "no '==='"});
    expectRefused(importScript("title: A\xFF\n---\n===\n"), {0, "not UTF-8"});
    expectRefused(formats::importYarn({}, ""), {0, "no Yarn files"});
    expectRefused(formats::importYarn({{"a.yarn", yarnNode("A", "")}}, "B"), {0, "no node titled 'B'"});
}

TEST(YarnRefusal, MistakesOnDifferentLinesComeTogetherInOrder) {
    const formats::YarnImport import = importBody("Hi {\nFine\n<<set>>");
    ASSERT_EQ(import.diagnostics.size(), 2U);
    EXPECT_EQ(describe(import.diagnostics[0].place), "story.yarn:3:5");
    EXPECT_EQ(describe(import.diagnostics[1].place), "story.yarn:5:6");
    EXPECT_EQ(import.diagnostics[1].excerpt, "<<set>>");
}

TEST(YarnLimits, BlocksNestSixtyFourDeep) {
    const auto nested = [](std::size_t depth) {
        return importBody(repeated("<<if true>>\n", depth) + repeated("<<endif>>\n", depth));
    };
    EXPECT_EQ(describeAll(nested(64).diagnostics), "");
    expectRefused(nested(65), {67, "nested more than 64 deep"});
    expectRefused(nested(20'000), {67, "nested more than 64 deep"});
}

TEST(YarnLimits, ExpressionsNestSixtyFourDeepAndChainFiveHundredLong) {
    const auto nested = [](std::size_t depth) {
        return importBody(cat('{', repeated("(", depth), 1, repeated(")", depth), '}'));
    };
    EXPECT_EQ(describeAll(nested(64).diagnostics), "");
    expectRefused(nested(65), {3, "nested more than 64 deep"});
    expectRefused(importBody(cat('{', repeated("-", 100'000), "1}")), {3, "nested more than 64 deep"});
    EXPECT_EQ(describeAll(importBody(cat("{1", repeated("+1", 500), '}')).diagnostics), "");
    expectRefused(importBody(cat("{1", repeated("+1", 501), '}')), {3, "more than 500 operators"});
}

TEST(YarnLimits, AProjectPastTheSizeLimitsIsRefused) {
    expectRefused(importScript(std::string(formats::largestYarnProject + 1, ' ')), {0, "larger than 32 MiB"});
    expectRefused(importBody("Hi" + repeated("#a", 1'000'000)), {3, "more than 1,000,000"});
}

TEST(YarnLimits, ANameHoldsAThousandBytes) {
    EXPECT_EQ(describeAll(importBody(cat("<<set $", repeated("a", 1000), " = 1>>")).diagnostics), "");
    expectRefused(importBody(cat("<<set $", repeated("a", 1001), " = 1>>")), {3, "at most 1,000 bytes"});
}

TEST(YarnLimits, AFloodOfMistakesStopsAtAHundred) {
    EXPECT_EQ(importBody(repeated("{\n", 50'000)).diagnostics.size(), 100U);
}

TEST(YarnLimits, ALongChainOfSmartVariablesNeedsNoDeepStack) {
    std::string body = "<<declare $v0 = 1>>\n";
    for (int i = 1; i < 20'000; ++i) body += cat("<<declare $v", i, " = $v", i - 1, ">>\n");
    EXPECT_EQ(describeAll(importBody(body).diagnostics), "");
}

} // namespace
} // namespace troupe::testing
