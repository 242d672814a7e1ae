#include "formats/qubo.hpp"

#include "sample_file.hpp"

namespace {

/// The model as "spin whole 3 7: 1 2 0 4", with its variables and then its matrix, or else the error.
std::string model_in(std::string_view content) {
    return test::text_or_error(test::sample_file{content}, [](const std::string& path) {
        const formats::qubo_model model = formats::read_qubo(path);
        std::ostringstream text;
        text << (model.is_spin ? "spin " : "") << (model.coefficients.index() == 0 ? "whole" : "real");
        for (const std::uint64_t number : model.numbers) text << ' ' << number;
        text << ':';
        std::visit(
            [&](const auto& matrix) {
                for (const auto coefficient : matrix) text << ' ' << coefficient;
            },
            model.coefficients);
        return text.str();
    });
}

void check_refused(std::string_view content, std::string_view start) {
    CAPTURE(content);
    CHECK(model_in(content).substr(0, start.size()) == start);
}

}  // namespace

TEST_CASE("COO terms add up in the upper triangle, by rising variable number") {
    CHECK(model_in("10 9 1\n9 10 2\n10 10 -4\n9 10 4\n") == "whole 9 10: 0 7 0 -4");
    CHECK(model_in("18446744073709551615 0 0\n") == "whole 0 18446744073709551615: 0 0 0 0");
    CHECK(model_in("0 0 1\n0 1 2\n0 0 -.25\n") == "real 0 1: 0.75 2 0 0");
}

TEST_CASE("whole COO coefficients are exact however they are written") {
    for (const std::string number : {"1000", "+1000.000000", "1e3", "1.000000000000000000E+03", "10000e-1", ".01e5"})
        CHECK(model_in("0 0 " + number) == "whole 0: 1000");
    CHECK(model_in("0 0 -9.007199254740993e15") == "whole 0: -9007199254740993");
    CHECK(model_in("0 0 -0.0e-7") == "whole 0: 0");
    CHECK(model_in("0 0 1.00000000000000000001") == "real 0: 1");
    CHECK(model_in("0 0 5e-3") == "real 0: 0.005");
}

TEST_CASE("the vartype is read as people write it") {
    for (const std::string line : {"# vartype=SPIN", "#VarType = spin", "# vartype: Spin", "\"# vartype=SPIN\",,",
                                   "# run 7, vartype=Vartype.SPIN"})
        CHECK(model_in(line + "\n0 0 1\n") == "spin whole 0: 1");
    CHECK(model_in("0 0 1\n# vartype=SPIN\n") == "spin whole 0: 1");
    CHECK(model_in("# vartype=BINARY\n0 0 1\n") == "whole 0: 1");
    check_refused("# vartype=INTEGER\n0 0 1\n", ":1: expected '# vartype=BINARY' or");
    check_refused("# vartype\n0 0 1\n", ":1: expected '# vartype=BINARY' or");
    check_refused("# vartype=SPIN\n# vartype=BINARY\n", ":2: this vartype contradicts");
    check_refused("0 0 1 # vartype=SPIN\n", ":1: the vartype needs a line of its own");
}

TEST_CASE("COO text may come from an editor or a spreadsheet") {
    for (const char* content :
         {"\xEF\xBB\xBF# a, b, c\r\n\r\n0 1 2 # d, e, f\r\n", "0\t1\t2\t\n", "0, 1, 2\n,,\n", "0|1|2",
          "sep=;\nVariable 1;Variable 2;Bias\n\"0\";\"1\";\"2\"\n", "i j coefficient\n0.0 1.0 2.0\n"})
        CHECK(model_in(content) == "whole 0 1: 0 2 0 0");
}

TEST_CASE("COO errors name the line and the cause") {
    check_refused("# nothing\n", ": holds no terms");
    check_refused("0 0 1\n0 1\n", ":2: expected 'VARIABLE VARIABLE COEFFICIENT'");
    check_refused("0,1,0,5\n", ":1: expected 'VARIABLE VARIABLE COEFFICIENT'");
    check_refused("0 -1 2\n", ":1: variable '-1' is not a whole number");
    check_refused("0,,2\n", ":1: the variable is missing");
    check_refused("0 1 nan\n", ":1: coefficient 'nan' is not a number");
    check_refused("0;1;0,5\n", ":1: coefficient '0,5' is not a number in the range of a double: use a decimal point");
    check_refused("bias,i,j\n2,0,1\n", ":1: 'bias,i,j' is neither a term nor a header");
    check_refused("Ising spin glass\n0 1 2\n", ":1: 'Ising spin glass' is neither a term nor a header");
}

TEST_CASE("a model has at most 63 variables") {
    std::string chain;
    for (int variable = 0; variable < 62; ++variable) chain += "100 " + std::to_string(variable) + " 1\n";
    CHECK(model_in(chain).starts_with("whole"));
    check_refused(chain + "0 62 1\n", ":63: too many variables");
}

TEST_CASE("the magnitudes of a model's coefficients are bounded") {
    const std::string at_limit = "0 0 576460752303423487\n0 0 -1\n";
    CHECK(model_in(at_limit) == "whole 0: 576460752303423486");
    const std::string too_large = ": the magnitudes of the coefficients add up to ";
    check_refused(at_limit + "0 0 -1\n", too_large + "more than 2^59");
    check_refused("0 0 -9223372036854775808\n0 0 -1e30\n", too_large + "more than 2^59");
    CHECK(model_in("0 0 1e30\n0 0 0.5\n") == "real 0: 1e+30");
    check_refused("0 0 1e308\n0 0 1e308\n0 0 0.5\n", too_large + "1e300");
}
