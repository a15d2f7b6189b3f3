#include "base/text.hpp"
#include "running.hpp"

// Each limit from both sides, at its default.
namespace troupe::testing {

namespace {

/// `pattern` that many times, with the count so far in place of each `@`.
std::string numbered(std::string_view pattern, std::size_t count) {
    std::string text;
    for (std::size_t i = 0; i < count; ++i) text += replaceAll(pattern, "@", cat(i));
    return text;
}

/// What it prints, with any error. These stories are large, so they may take as long as they need.
std::string outputOf(const std::string& text) {
    const formats::Finished run = runScript(text, {"--timeout", "0"});
    return run.out + run.err.substr(0, 500);
}

} // namespace

TEST(Limits, AScriptCanBe64MiB) {
    std::string text = "print 1 //";
    text.resize(std::size_t{64} << 20, ' ');
    EXPECT_EQ(outputOf(text), "1\n");
    EXPECT_TRUE(refused(runScript(text + " "), 1, "64 MiB"));
}

TEST(Limits, EveryFormNests200Deep) {
    const std::string_view forms[][4] = {{"print ", "(", "1", ")"},
                                         {"print ", "[", "", "]"},
                                         {"print ", "- ", "1", ""},
                                         {"", "{ ", "print 1", " }"},
                                         {"", "if true { ", "print 1", " }"},
                                         {"", "async { ", "print 1", " }"},
                                         {"print ", "abs(", "1", ")"},
                                         {"let a; print ", "a = ", "1", ""},
                                         {"let a = [0]; a[0] = a; print a", "", "", "[0]"}};
    for (const auto& form : forms) {
        const auto nested = [&](std::size_t depth) {
            return runScript(cat(form[0], numbered(form[1], depth), form[2], numbered(form[3], depth)));
        };
        EXPECT_EQ(nested(200).err, "") << form[1];
        EXPECT_TRUE(refused(nested(201), 1, "nested more than 200 levels")) << form[1];
        EXPECT_TRUE(refused(nested(20'000), 1, "nested more than 200 levels")) << form[1];
    }
}

TEST(Limits, LinesNestedInLinesAreRefusedQuickly) {
    EXPECT_TRUE(refused(runScript(cat("async { “", numbered("[line(“", 5000), numbered("”)]", 5000), "” }")), 1,
                        "lines are nested"));
}

TEST(Limits, CallsNest10000Deep) {
    const std::string function = "function down(n) { if n == 1 { return 1 }; return 1 + down(n - 1) }\n";
    EXPECT_EQ(outputOf(function + "print down(10000)"), "10000\n");
    const formats::Finished run = runScript(function + "print down(10001)");
    EXPECT_TRUE(refused(run, 1, "calls are nested more than 10000 deep"));
    EXPECT_TRUE(holds(run.err, "more calls"));
}

TEST(Limits, AMillionFibersCanWait) {
    const formats::Finished run = runScript(
        "for let i = 1; i < 1000000; i += 1 { async { wait 1 } }\nprint \"full\"\nasync { }", {"--timeout", "0"});
    EXPECT_EQ(run.out, "full\n");
    EXPECT_TRUE(refused(run, 1, "story.troupe:3:1: error: too many fibers: the limit is 1000000"));
}

TEST(Limits, TheHeapHolds1GiB) {
    const formats::Finished run =
        runScript("let most = array(134000000)\nprint \"full\"\nlet more = array(300000)", {"--timeout", "0"});
    EXPECT_EQ(run.out, "full\n");
    EXPECT_TRUE(refused(run, 1, "story.troupe:3:12: error: out of memory: the heap is limited to 1024 MiB"));
}

TEST(Limits, AFunctionTakes255Parameters) {
    EXPECT_EQ(
        outputOf(cat("function f(", numbered("p@,", 255), ") { return p254 }\nprint f(", numbered("@,", 255), ")")),
        "254\n");
    EXPECT_TRUE(refused(runScript(cat("function f(", numbered("p@,", 256), ") { }")), 1, "at most 255 parameters"));
}

TEST(Limits, AStructHas255Members) {
    EXPECT_EQ(outputOf(cat("struct S {", numbered("m@,", 255), "}\nprint S(", numbered("@,", 255), ").m254")), "254\n");
    EXPECT_TRUE(refused(runScript(cat("struct S {", numbered("m@,", 256), "}")), 1, "at most 255 members"));
}

TEST(Limits, AChoiceHas64Options) {
    const auto choice = [](std::size_t count) {
        return cat("choice {\n", numbered("option \"o@\" { print @ }\n", count), "}");
    };
    EXPECT_TRUE(holds(runScript(choice(64), {"--choose", "64"}).out, "> o63\n63\n"));
    EXPECT_TRUE(refused(runScript(choice(65)), 1, "at most 64 options"));
}

TEST(Limits, AFunctionHolds100000LinesAndAsManyLocals) {
    EXPECT_EQ(outputOf(cat("function f() {\nlet sum = 0\nfor x in [1, 2] {\n",
                           numbered("let v@ = @; sum += v@\n", 100'000), "}\nreturn sum\n}\nprint f()")),
              "9999900000\n");
}

TEST(Limits, AStoryHasAMillionGlobalsAndConstants) {
    EXPECT_EQ(outputOf(numbered("let g@ = @\n", 1'000'000) + "print g999999 + g1"), "1000000\n");
}

TEST(Limits, LongRunsAreNotNesting) {
    EXPECT_EQ(outputOf(cat("let one = 1\nprint 0", numbered(" + one", 20'000))), "20000\n");
    EXPECT_EQ(outputOf(cat("let n = 4999\n", numbered("if n == @ { print @ } else ", 5000), "{ }")), "4999\n");
    EXPECT_EQ(outputOf(cat("print length([", numbered("@,", 20'000), "])")), "20000\n");
}

TEST(Limits, ALongLinkedListIsCollectedAndPrintedWithoutRecursion) {
    EXPECT_EQ(outputOf("let list\nfor let i = 0; i < 200000; i += 1 { list = [list] }\nprint length(string(list))"),
              "1005\n");
}

TEST(Limits, AFileThatIsNoScriptGivesAFewErrors) {
    const formats::Finished run = runScript(numbered("$ ) @x\n", 20'000));
    EXPECT_EQ(run.status, 1);
    EXPECT_LT(split(run.err, '\n').size(), 1000U);
}

} // namespace troupe::testing
