# Runs Serve.rakumod, which takes Raku three times its own start to compile, and so is kept compiled.

# These come first and the rest is in a block, so that the source sees none of the harness's names.
# In parentheses, a bare block is a value and is not run.
sub judge-load(Str $_) { "(Nil;$_\n;MY::)".EVAL }
sub judge-load-driver(Str $_) { "sub (\&f) \{ ($_\n) }".EVAL }

{
    my ($code, $kept) = <Serve.rakumod cache/Serve.moarvm>.map({ $*PROGRAM.sibling($_) });
    unless $*PROGRAM.sibling('function.raku').e {
        $kept.parent.mkdir;
        run $*EXECUTABLE, '--target=mbc', "--output=$kept", $code;
        exit;
    }
    $kept.e ?? CompUnit::Loader.load-precompilation-file($kept) !! CompUnit::Loader.load-source-file($code);
    PROCESS::<&judge-serve>(&judge-load, &judge-load-driver);
}
