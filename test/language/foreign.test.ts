import { expect, test } from "vitest";
import { readMessage } from "../../src/language/read.js";

const CONTEXT = { nowMs: Date.parse("2026-03-03T15:00Z"), timeZone: "UTC", locale: "en-US" };

test.each([
  ["es", "Necesito un vuelo de Madrid a Barcelona el 10 de marzo"],
  ["es", "quiero viajar a Lima el lunes y volver el jueves"],
  ["es", "de Madrid a Roma el 5 de abril, sin escalas"],
  ["es", "cancela mi viaje por favor"],
  ["es", "Madrid a Lisboa el viernes, vuelta el domingo"],
  ["es", "ayuda"],
  ["fr", "Je voudrais un vol de Paris à Nice le 10 mars"],
  ["fr", "Paris Lyon demain matin, retour jeudi"],
  ["fr", "annuler mon voyage"],
  ["de", "Ich brauche einen Flug von Berlin nach München am 10. März"],
  ["de", "Flug nach Hamburg morgen früh"],
  ["de", "Reise stornieren"],
  ["it", "Ho bisogno di un volo da Roma a Milano il 10 marzo"],
  ["it", "volo per Napoli domani mattina"],
  ["nl", "Ik wil een vlucht van Amsterdam naar Londen op 10 maart"],
  ["pl", "Potrzebuję lotu z Warszawy do Berlina w poniedziałek"],
  ["sv", "Jag behöver ett flyg från Stockholm till Oslo på måndag"],
  ["tr", "Yarın İstanbul'dan Ankara'ya uçak bileti istiyorum"],
  ["ja", "3月10日に東京から大阪へ行きたいです"],
  ["zh", "我需要从北京到上海的机票"],
  ["ko", "내일 서울에서 부산 가는 비행기"],
  ["und", "Нужен билет из Москвы в Париж на завтра"],
])("a message in %s proposes nothing: %s", (language, text) => {
  expect(readMessage(text, CONTEXT).proposal).toEqual({ kind: "foreign_language", language });
});

test.each([
  "el paso to los angeles friday",
  "Mar del Plata to La Paz, hotel near Plaza del Sol",
  "Boston to 東京 on Friday",
  "hola! Boston to Madrid on Friday, gracias",
  "Paris to Nice on Friday, stay at the Hotel de la Paix et du Lac",
  "preciso de um voo de Lima para Santiago dia 10",
  "DEL-DEN 3/10",
])("names and borrowed words are no sign of another language: %s", (text) => {
  expect(readMessage(text, CONTEXT).proposal.kind).toBe("trip");
});
