// Makes and reads .mibc files with .NET's own libraries, as a second opinion.
//   make FILE COUNT    writes a profile of some framework methods whose first edge has that count
//   list FILE          loads a profile into the runtime, and prints each entry with its tokens resolved
using System;
using System.Collections.Generic;
using System.IO;
using System.IO.Compression;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;

if (args[0] == "make") Make(args[1], int.Parse(args[2]));
else List(args[1]);

static void Make(string file, int count)
{
    MethodInfo[] methods =
    [
        typeof(Console).GetMethod("WriteLine", [typeof(string), typeof(object[])]),
        typeof(List<Uri>).GetMethod("ConvertAll").MakeGenericMethod(typeof(int[,])),
        typeof(Dictionary<string, DateTime>.Enumerator).GetMethod("MoveNext"),
        typeof(Enumerable).GetMethod("ToList").MakeGenericMethod(typeof(KeyValuePair<Uri, long?>)),
        typeof(ReadOnlySpan<byte>).GetMethod("get_Item"),
        typeof(Buffer).GetMethod("MemoryCopy", [typeof(void*), typeof(void*), typeof(long), typeof(long)]),
        .. typeof(decimal).GetMethods().Where(method => method.Name == "op_Explicit"),
        // Two assemblies each have a class of this name.
        Resources(typeof(Uri)).GetMethod("UsingResourceKeys", BindingFlags.Static | BindingFlags.NonPublic),
        Resources(typeof(Console)).GetMethod("UsingResourceKeys", BindingFlags.Static | BindingFlags.NonPublic),
    ];
    Type[] receivers = [typeof(List<Uri>), typeof(string[]), Resources(typeof(Uri)), Resources(typeof(Console))];

    var assembly = new PersistedAssemblyBuilder(new AssemblyName("made.mibc"), typeof(object).Assembly);
    ModuleBuilder module = assembly.DefineDynamicModule("made.mibc");
    MethodBuilder Define(string name) =>
        module.DefineGlobalMethod(name, MethodAttributes.Public | MethodAttributes.Static, typeof(void), []);
    ILGenerator dictionary = Define("AssemblyDictionary").GetILGenerator();
    foreach (var group in methods.GroupBy(method => method.Module.Assembly.GetName().Name + ";"))
    {
        MethodBuilder body = Define("Assemblies_" + group.Key);
        Emit(dictionary, group.Key, body, OpCodes.Pop);
        foreach (MethodInfo method in group)
        {
            Emit(body.GetILGenerator(),
            [
                method, "ExclusiveWeight", 7, "WeightedCallData", 2, methods[1], 5, methods[^1], 3,
                "InstrumentationDataStart", 15, 0, 385, 1, 9, count, 15, 9, 385, 1, 0, 100,
                15, 4, 177, 1, int.MinValue, 4, 15, 4, 195, 4, int.MinValue, .. receivers,
                "InstrumentationDataEnd", OpCodes.Pop,
            ]);
        }
    }
    module.CreateGlobalFunctions();
    assembly.Save(file);
}

static Type Resources(Type neighbour) => neighbour.Assembly.GetType("System.SR");

static void Emit(ILGenerator code, params object[] items)
{
    foreach (object item in items)
    {
        if (item is string text) code.Emit(OpCodes.Ldstr, text);
        else if (item is int number) code.Emit(OpCodes.Ldc_I4, number);
        else if (item is Type type) code.Emit(OpCodes.Ldtoken, type);
        else if (item is MethodInfo method) code.Emit(OpCodes.Ldtoken, method);
        else code.Emit((OpCode)item);
    }
}

static void List(string file)
{
    byte[] bytes = File.ReadAllBytes(file);
    if (bytes[0] == 'P')
    {
        var unpacked = new MemoryStream();
        ZipFile.OpenRead(file).Entries[0].Open().CopyTo(unpacked);
        bytes = unpacked.ToArray();
    }
    // Shared generic code names its stand-in type by an assembly that only crossgen2 knows.
    AppDomain.CurrentDomain.AssemblyResolve +=
        (_, wanted) => wanted.Name.StartsWith("System.Private.Canon") ? typeof(object).Assembly : null;
    Module module = Assembly.Load(bytes).ManifestModule;
    var lines = new List<string>();
    foreach (List<object> group in Entries(module, module.GetMethod("AssemblyDictionary")))
    {
        foreach (List<object> entry in Entries(module, module.ResolveMethod((int)group[1])))
        {
            var mentioned = entry.Skip(1).OfType<int>().Select(token => Resolve(module, token)).Distinct();
            lines.Add(string.Join("\t", [group[0], Resolve(module, (int)entry[0]), .. mentioned.Order(StringComparer.Ordinal)]));
        }
    }
    lines.Order(StringComparer.Ordinal).ToList().ForEach(Console.WriteLine);
}

static string Resolve(Module module, int token)
{
    try
    {
        MemberInfo member = module.ResolveMember(token);
        return member is Type type
            ? type.AssemblyQualifiedName
            : $"{member.DeclaringType.AssemblyQualifiedName} {member} {member.MetadataToken:x} "
                + string.Join(" ", (member as MethodInfo)?.GetGenericArguments().Select(each => each.AssemblyQualifiedName) ?? []);
    }
    catch (Exception e) when (e is FileNotFoundException or TypeLoadException or MissingMemberException)
    {
        return "unresolved: " + e.Message.ReplaceLineEndings("");
    }
}

// The strings and tokens before each pop.
static IEnumerable<List<object>> Entries(Module module, MethodBase method)
{
    var code = new BinaryReader(new MemoryStream(method.GetMethodBody().GetILAsByteArray()));
    var entry = new List<object>();
    while (code.BaseStream.Position < code.BaseStream.Length)
    {
        switch (code.ReadByte())
        {
            case 0x72: entry.Add(module.ResolveString(code.ReadInt32())); break;
            case 0xD0: entry.Add(code.ReadInt32()); break;
            case 0x1F: code.ReadByte(); break;
            case 0x20 or 0x22: code.ReadInt32(); break;
            case 0x21 or 0x23: code.ReadInt64(); break;
            case 0x26: yield return entry; entry = []; break;
        }
    }
}
